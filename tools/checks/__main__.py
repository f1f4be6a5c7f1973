"""`tools/dev lint` and `tools/dev format`."""

import argparse
import shutil
import subprocess
import sys
from pathlib import Path

from checks.sources import is_c_family, is_python, list_files
from checks.tidy import run_clang_tidy

ROOT = Path(__file__).resolve().parents[2]
RUFF = [sys.executable, "-m", "ruff", "--quiet"]
MYPY = [sys.executable, "-m", "mypy", "--no-error-summary"]


def llvm_tool(name: str) -> str:
    return shutil.which(f"{name}-22") or name


def run(command: list[str], files: list[Path]) -> bool:
    return not files or subprocess.run([*command, *files], cwd=ROOT).returncode == 0


def reformat(c_family: list[Path], python: list[Path]) -> dict[str, bool]:
    return {
        "clang-format": run([llvm_tool("clang-format"), "-i"], c_family),
        "import order": run([*RUFF, "check", "--select=I", "--fix"], python),
        "ruff format": run([*RUFF, "format"], python),
    }


def lint(c_family: list[Path], python: list[Path]) -> dict[str, bool]:
    clang_format = [llvm_tool("clang-format"), "--dry-run", "--Werror"]
    typed = [path for path in python if not path.is_relative_to(ROOT / "test")]
    return {
        "clang-format": run(clang_format, c_family),
        "ruff check": run([*RUFF, "check"], python),
        "ruff format": run([*RUFF, "format", "--diff"], python),
        "mypy": run(MYPY, typed),
        "clang-tidy": run_clang_tidy(llvm_tool("clang-tidy"), ROOT, c_family),
    }


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/dev")
    parser.add_argument("command", choices=["lint", "format"])
    parser.add_argument("files", nargs="*", type=Path, help="default: every file")
    options = parser.parse_args()
    files = [path.resolve() for path in options.files] or list_files(ROOT)
    for path in files:
        if not path.is_file() or not path.is_relative_to(ROOT):
            parser.error(f"{path} is not a file in {ROOT}")

    action = lint if options.command == "lint" else reformat
    outcomes = action(list(filter(is_c_family, files)), list(filter(is_python, files)))
    failures = [name for name, passed in outcomes.items() if not passed]
    if failures:
        print(f"{options.command} failed: {', '.join(failures)}")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
