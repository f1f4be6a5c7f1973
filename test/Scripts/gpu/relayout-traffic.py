# REQUIRES: cuda
# RUN: %python %s %{workloads}
"""`gpu/relayout` on small versions of the relayout workloads, in the simulator.

Each is one launch, so it has no temporary. `rota bench` checks its results too.
"""

import json
import subprocess
import sys
from pathlib import Path

FLOATS_IN_SECTOR = 8
SIMULATE = ["-t", "sm_80", "--device=sim"]


def count(workload: str, sizes: dict[str, str]) -> dict[str, int]:
    payload = Path(sys.argv[1], f"{workload}.mlir").read_text()
    for old, new in sizes.items():
        assert old in payload, old
        payload = payload.replace(old, new)
    command = ["rota", "bench", "-", "-s", "gpu/relayout", *SIMULATE, "--json"]
    report = json.loads(subprocess.check_output(command, input=payload, text=True))
    assert report["checked"], report
    counters: dict[str, int] = report["counters"]
    assert counters["launches"] == 1 and counters["bank_conflicts"] == 0, counters
    return counters


def check_sectors(counters: dict[str, int], read: int, written: int) -> None:
    sectors = counters["global_load_sectors"] + counters["global_store_sectors"]
    assert sectors <= 1.25 * (read + written) / FLOATS_IN_SECTOR, counters


sizes = {"4000": "96", "3996": "92", "3998": "94", "15625": "9", "125": "3"}
check_sectors(count("relayout_source", sizes), 92 * 94, 96 * 96)

# The padding is written once.
counters = count("relayout_result", {"500": "5", "512": "17", "1024": "128", "64": "8"})
check_sectors(counters, 16 * 5 * 128, 256 * 17 * 8)
assert counters["global_store_sectors"] * FLOATS_IN_SECTOR == 256 * 17 * 8, counters

for side in (64, 201):
    counters = count("transpose", {"4096": str(side)})
    check_sectors(counters, side * side, side * side)
    assert counters["shared_requests"] > 0, counters
