"""A bundle's results, as tables."""

import json
from pathlib import Path
from typing import Any

from benchmark import BenchmarkError
from benchmark.markdown import table

VERSION = 1


def _describe_row(row: Any) -> list[str]:
    """Each ratio is a contender's time over that of Rota's default."""
    seconds = {
        name: contender["seconds"]
        for name, contender in row.get("contenders", {}).items()
        if "seconds" in contender
    }
    if not row["passed"]:
        return [row["name"], "failed", "", "", "", "", ""]
    own = seconds.pop("Rota")

    def find_best(*prefixes: str) -> str:
        names = [name for name in seconds if name.startswith(prefixes)]
        return min(names, key=seconds.__getitem__, default="")

    library = find_best("cu", "Flash", "PyTorch")
    triton, variant = find_best("Triton"), find_best("Rota ")
    return [
        row["name"],
        f"{own * 1e6:.1f}",
        f"{row['flops'] / own / 1e12:.1f}" if row["flops"] else "",
        library,
        f"{seconds[library] / own:.2f}" if library else "",
        f"{seconds[triton] / own:.2f}" if triton else "",
        f"{seconds[variant] / own:.2f} with {variant[5:]}" if variant else "",
    ]


def describe_results(path: Path) -> str:
    try:
        results = json.loads(path.read_text())
        if results["version"] != VERSION:
            raise BenchmarkError(f"{path} has version {results['version']}")
        checks = results["checks"]
        failed = [name for name in checks if not checks[name]["passed"]]
        header = ["Case", "µs", "TFLOP/s", "Library", "Ratio", "Triton", "Variant"]
        return "\n\n".join(
            [
                f"On {results['device']}, with PyTorch {results['torch']},"
                f" in {results['seconds']:.0f} s:"
                f" {len(checks) - len(failed)} of {len(checks)} checks passed.",
                *(f"{name}: {checks[name]['output']}" for name in failed),
                table(header, list(map(_describe_row, results["times"]))),
            ]
        )
    except (ValueError, KeyError, TypeError) as error:
        raise BenchmarkError(f"{path} holds no results of a bundle: {error}") from None
