"""Runs clang-tidy on the units that have not passed it before."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from checks.units import Unit, infer_unit, read_compile_commands
from checks.verdicts import Verdicts, default_folder, fingerprint

PLUGIN = "build/tools/checks/libRotaTidyScope.so"
PLUGIN_SOURCE = "tools/checks/TidyScope.cpp"


def run_clang_tidy(tool: str, root: Path, files: list[Path]) -> bool:
    units, all_covered = _select_units(root, files)
    version = _read_version(tool) + (root / PLUGIN_SOURCE).read_text()
    tidy = [tool, "--quiet", f"--load={root / PLUGIN}"]
    verdicts = Verdicts(default_folder())
    keys = {unit: fingerprint(unit, version) for unit in units}
    unknown = [unit for unit in units if not verdicts.has_passed(keys[unit])]
    remembered = len(units) - len(unknown)
    print(f"clang-tidy: {len(unknown)} to check, {remembered} remembered")

    def check(unit: Unit) -> bool:
        command = [*tidy, str(unit.source), "--", *unit.flags]
        result = subprocess.run(command, capture_output=True, text=True)
        if result.returncode != 0:
            print(result.stdout + result.stderr, end="")
            return False
        # A file edited meanwhile may not be the one that passed.
        if fingerprint(unit, version) == keys[unit]:
            verdicts.record_pass(keys[unit])
        return True

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        passes = list(pool.map(check, unknown))
    return all_covered and all(passes)


def _read_version(tool: str) -> str:
    """The version alone: the lines after it describe the host."""
    lines = subprocess.check_output([tool, "--version"], text=True).splitlines()
    return next(line for line in lines if "version" in line)


def _select_units(root: Path, files: list[Path]) -> tuple[list[Unit], bool]:
    """The units that cover `files`, and whether the build has every C++ source."""
    built = read_compile_commands(root)
    units = []
    all_covered = True
    for path in (path for path in files if path.suffix != ".h"):
        if path in built:
            units.append(built[path])
        elif batch := next((u for u in built.values() if path in u.inputs), None):
            units.append(batch)
        elif path.suffix == ".cpp" and "Inputs" not in path.relative_to(root).parts:
            print(f"{path}: error: no CMake target builds this file")
            all_covered = False
        elif unit := infer_unit(root, path):
            units.append(unit)
        else:
            print(f"{path}: note: not linted: its test has not written its headers")

    # A header is checked through one unit that includes it.
    for header in (path for path in files if path.suffix == ".h"):
        users = (unit for unit in (*units, *built.values()) if header in unit.inputs)
        user = next(users, None)
        if user is None:
            print(f"{header}: note: not linted: nothing includes it")
        else:
            units.append(user)
    return list(dict.fromkeys(units)), all_covered
