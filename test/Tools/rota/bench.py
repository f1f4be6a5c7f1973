"""`rota bench` checks, then reports figures that agree with each other."""

# RUN: %python %s %{workloads}/matmul_dynamic.mlir

import json
import os
import re
import subprocess
import sys
from math import isclose


def bench(*options, **environment):
    command = ["rota", "bench", sys.argv[1], "-s", "none", "--min-time", "0.02"]
    return subprocess.check_output(
        [*command, "--shape", "10x20,20x30", *options],
        env=os.environ | environment,
        text=True,
    )


report = json.loads(bench("--json", "--threads", "3", OMP_NUM_THREADS="5"))
timings = {"median_seconds", "min_seconds", "max_seconds", "spread", "contended"}
rates = {"samples", "calls_per_sample", "gflop_per_second", "gb_per_second"}
facts = {
    "version": 1,
    "function": "matmul_dynamic",
    "device": "cpu",
    "gpu": None,
    "counters": None,
    "threads": 3,
    "checked": True,
    "shapes": [[10, 20], [20, 30]],
    "check_sampled": False,
    "flops": 2 * 10 * 20 * 30,
    "bytes": 4 * (10 * 20 + 20 * 30 + 10 * 30),
}
assert report.keys() == {"target", *timings, *rates, *facts}, report
assert report.items() >= facts.items(), report

median = report["median_seconds"]
assert 0 < report["min_seconds"] <= median <= report["max_seconds"]
assert report["samples"] >= 5
assert isclose(report["gflop_per_second"], facts["flops"] / median / 1e9)
assert isclose(report["gb_per_second"], facts["bytes"] / median / 1e9)

text = bench(OMP_NUM_THREADS="5")
assert text.startswith("ok: @matmul_dynamic matches the unscheduled payload"), text
assert re.search(r"median \S+ \w?s, spread \S+%, \S+ GFLOP/s, \S+ GB/s\n", text), text
assert text.endswith(", 5 threads\n"), text
