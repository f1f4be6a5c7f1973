"""Generates docs/reference/ from ODS, or checks that it is current."""

import argparse
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ODS = ROOT / "include" / "rota"
FOLDER = ROOT / "docs" / "reference"

NOTICE = "<!-- Generated from ODS by `tools/dev docs`. -->\n"
INTRODUCTION = """# Op reference

In the examples, `%payload` is a handle to the module, `!op` is `!transform.any_op`,
and `!int` is `!transform.param<i64>`. Every number also accepts a param. A *refusal* is
a silenceable failure that leaves the payload as it was.
"""


def list_sources() -> Iterator[tuple[Path, str]]:
    for source in sorted((ODS / "TransformOps").glob("*Ops.td")):
        yield source, "-gen-op-doc"
    yield ODS / "Dialect" / "RotaOps.td", "-gen-op-doc"
    yield ODS / "Dialect" / "CollectiveOps.td", "-gen-op-doc"
    yield ODS / "Dialect" / "RelayoutOps.td", "-gen-op-doc"
    yield ODS / "Dialect" / "StreamOps.td", "-gen-op-doc"
    yield ODS / "Dialect" / "TileMoveOps.td", "-gen-op-doc"
    yield ODS / "Dialect" / "RotaAttrs.td", "-gen-attrdef-doc"
    yield ODS / "Transforms" / "Passes.td", "-gen-pass-doc"


def describe(llvm: Path, source: Path, generator: str) -> str:
    """mlir-tblgen's text, without what only a C++ programmer needs."""
    command = [str(llvm / "bin" / "mlir-tblgen"), generator, str(source)]
    command += [f"-I{ODS.parent}", f"-I{llvm / 'include'}"]
    text = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    for noise in (
        r"^<!--.*$",
        r" \(::rota::\w+\)$",
        r"^(Traits|Interfaces|Effects): .*$",
        r"^#### (Attributes|Operands|Results|Parameters):\n\n([|<].*\n)+",
    ):
        text = re.sub(noise, "", text, flags=re.MULTILINE)
    text = re.sub(r"^#(##+ )", r"\1", text, flags=re.MULTILINE)
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"


def generate_pages(llvm: Path) -> dict[str, str]:
    pages = {}
    index = [NOTICE, INTRODUCTION]
    for source, generator in list_sources():
        [title] = re.findall(r"\A//===- \S+ - (.+?) -", source.read_text())
        name = re.sub(r"(?<=.)([A-Z])", r"-\1", source.stem).lower() + ".md"
        text = describe(llvm, source, generator)
        pages[name] = f"{NOTICE}\n# {title}\n\n{text}"
        entries = re.findall(r"^## (.+)\n\n_(.+)_$", text, re.MULTILINE)
        rows = "".join(f"| {entry} | {summary} |\n" for entry, summary in entries)
        index.append(f"## [{title}]({name})\n\n| | |\n|---|---|\n{rows}")
    return {"README.md": "\n".join(index), **pages}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "llvm", type=Path, help="the folder with LLVM's bin and include"
    )
    parser.add_argument("--check", type=Path, metavar="FOLDER", help="only compare")
    options = parser.parse_args()

    pages = generate_pages(options.llvm)
    folder = options.check or FOLDER
    present = {path.name: path.read_text() for path in folder.glob("*.md")}
    stale = [n for n in sorted(pages | present) if pages.get(n) != present.get(n)]
    for name in stale:
        if options.check:
            print(f"{folder / name} is out of date; run tools/dev docs")
        elif name in pages:
            (folder / name).write_text(pages[name])
        else:
            (folder / name).unlink()
    return 1 if stale and options.check else 0


if __name__ == "__main__":
    sys.exit(main())
