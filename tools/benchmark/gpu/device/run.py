"""Checks and times all that a bundle holds, and writes one JSON file."""

import argparse
import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import torch

from .case import BUNDLE, Case, read_cases

VERSION = 1
STEPS = ["corpus", "check", "sweep", "time", "triton"]
COMMAND_SECONDS = 120
Outcome = dict[str, Any]


def run_runner(options: argparse.Namespace, *words: object) -> Outcome:
    command = [options.runner, *map(str, words), "--device", options.device]
    try:
        run = subprocess.run(
            command, capture_output=True, text=True, timeout=COMMAND_SECONDS
        )
    except subprocess.TimeoutExpired:
        return {"passed": False, "output": f"no end after {COMMAND_SECONDS} s"}
    return {"passed": run.returncode == 0, "output": (run.stdout + run.stderr).strip()}


def write_problem(case: Case, device: str, folder: Path) -> list[object]:
    """Returns the runner's options for those files."""
    inputs, expected, dtype = case.make_problem("cuda" if device == "cuda" else "cpu")
    words: list[object] = ["--tolerance", case.tolerance]
    for number, tensor in enumerate([*inputs, expected.to(dtype)]):
        path = folder / f"{case.name}.{number}.npy"
        bits = tensor.view(torch.uint16) if tensor.dtype == torch.bfloat16 else tensor
        np.save(path, bits.contiguous().cpu().numpy())
        words += ["-i" if number < len(inputs) else "-e", path]
    return words


def check_all(options: argparse.Namespace, folder: Path) -> dict[str, Outcome]:
    jobs = {}
    with ThreadPoolExecutor(min(8, os.cpu_count() or 1)) as pool:
        for launch in BUNDLE.glob("corpus/*/launch.json"):
            if "corpus" in options.steps:
                name = f"corpus/{launch.parent.name}"
                jobs[name] = pool.submit(run_runner, options, "launch", launch)
        for case in read_cases() if "check" in options.steps else []:
            words = [
                "check",
                case.locate(),
                *write_problem(case, options.device, folder),
            ]
            jobs[case.name] = pool.submit(run_runner, options, *words)
    return {name: job.result() for name, job in sorted(jobs.items())}


def measure_sweep(options: argparse.Namespace, folder: Path) -> Outcome:
    path = folder / "sweep.json"
    outcome = run_runner(options, "measure", BUNDLE / "sweep.bundle", "-o", path)
    return outcome | {
        "results": json.loads(path.read_text()) if path.exists() else None
    }


def time_all(options: argparse.Namespace) -> list[Outcome]:
    """A case that ends its process is recorded, and the next gets a new one."""
    cases, rows = read_cases(), list[Outcome]()
    triton = "with-triton" if "triton" in options.steps else "without"
    while left := [case.name for case in cases[len(rows) :]]:
        command = [sys.executable, "-m", "device.timing", triton, *left]
        run = subprocess.run(command, cwd=BUNDLE, capture_output=True, text=True)
        rows += map(json.loads, run.stdout.splitlines())
        if len(rows) < len(cases):
            failure = f"status {run.returncode}: {run.stderr[-1000:]}"
            rows.append({"name": cases[len(rows)].name, "failure": failure})
    for row, case in zip(rows, cases, strict=True):
        own = [c for n, c in row.get("contenders", {}).items() if n.startswith("Rota")]
        errors = [contender.get("error", float("inf")) for contender in own]
        row["passed"] = bool(errors) and max(errors) <= case.tolerance
        row |= {"shapes": case.shapes, "flops": case.flops}
    return rows


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 BUNDLE", description=__doc__)
    parser.add_argument("results", type=Path, metavar="RESULTS.json")
    parser.add_argument("--steps", nargs="+", choices=STEPS, default=STEPS)
    parser.add_argument("--device", choices=["cuda", "sim"], default="cuda")
    parser.add_argument(
        "--runner",
        default=str(BUNDLE / "rota-runner"),
        help="the simulator needs the one in the build folder",
    )
    options = parser.parse_args()
    has_gpu, start = options.device == "cuda", time.monotonic()
    if has_gpu and not torch.cuda.is_available():
        parser.error("PyTorch finds no GPU; --device sim rehearses the checks")

    results: Outcome = {
        "version": VERSION,
        "device": torch.cuda.get_device_name() if has_gpu else "simulator",
        "torch": torch.__version__,
    }
    with TemporaryDirectory() as folder:
        results["checks"] = check_all(options, Path(folder))
        # The simulator has no time to tell.
        if has_gpu and "sweep" in options.steps and (BUNDLE / "sweep.bundle").exists():
            results["checks"]["sweep"] = measure_sweep(options, Path(folder))
    if has_gpu:
        torch.cuda.empty_cache()
    results["times"] = time_all(options) if has_gpu and "time" in options.steps else []
    results["seconds"] = time.monotonic() - start
    options.results.write_text(json.dumps(results, indent=1))

    outcomes = [*results["checks"].items(), *((r["name"], r) for r in results["times"])]
    failed = [name for name, outcome in outcomes if not outcome["passed"]]
    print(
        f"{len(outcomes) - len(failed)} passed; failed: {', '.join(failed) or 'none'}"
    )
    return 1 if failed else 0
