# Without a GPU, candidates go to one in a bundle, and their times come back.

# REQUIRES: cuda
# RUN: %{mock-gpu} %t/driver
# RUN: %python %s %t

import json
import os
import sys
from pathlib import Path

from sweeps import get_knobs, query, read_kernels, read_trials, run, run_tests, tune

WITH_GPU = {**os.environ, "LD_LIBRARY_PATH": str(Path(sys.argv[1], "driver"))}
SWEEP = """
payloads: matmul.mlir
schedule: gpu/matmul
target: sm_80
knobs: {tm: 4, tn: 4, bm: 32, bn: 32, bk: [8, 16]}
"""
MEASURE = ["rota-runner", "measure", "sweep.bundle", "-o", "results.json"]


def test_round_trip():
    output = tune(SWEEP, "--device=sim")
    assert "no time to tell" in output and "rota-runner measure sweep.bundle" in output
    assert query("SELECT DISTINCT status, seconds FROM trials") == [("verified", None)]
    assert not Path("tuned.mlir").exists()

    assert "no time to tell" in run(*MEASURE, "--device=sim", status=1)
    assert "3/3 measured: 500.00 us" in run(*MEASURE, env=WITH_GPU)
    assert "measured" not in run(*MEASURE, env=WITH_GPU)

    # On the mock's clock all are alike, so the default stays.
    for _ in range(2):
        output = tune(SWEEP, "--import", "results.json")
        assert "500.00 us with the default" in output and "bundle" not in output
    assert query("SELECT count(*) FROM trials") == [(6,)]
    assert read_kernels()[0]["machine"] == "Mock GPU"
    assert "with the default" in tune(SWEEP, "--device=sim")
    run("rota", "check", "matmul.mlir", "-s", "tuned.mlir", "-t", "sm_80")

    results = json.loads(Path("results.json").read_text())
    [kernel] = results["kernels"].values()
    kernel["final"] |= {"winner": 1, "seconds": [2e-4, 1e-4, 2e-4]}
    Path("other.json").write_text(json.dumps(results | {"machine": "Other GPU"}))
    assert "2.00 times as fast" in tune(SWEEP, "--import", "other.json")
    assert "on Other GPU" in Path("tuned.mlir").read_text()

    for text, reason in [
        (json.dumps(results | {"version": 2}), "from a newer Rota"),
        (json.dumps(results | {"kernels": {}}), "came from other kernels"),
        ("[1", "holds no results"),
    ]:
        Path("bad.json").write_text(text)
        assert reason in tune(SWEEP, "--import", "bad.json", status=1)

    bundle = Path("sweep.bundle").read_bytes()
    Path("sweep.bundle").write_bytes(bundle[:-100])
    assert "cut short or damaged" in run(*MEASURE, env=WITH_GPU, status=1)

    # The GPU's values are checked too.
    at = bundle.index(b"fvalues") + 15
    edited = bundle[:at] + b"\x7f" * 8 + bundle[at + 8 : -8]
    checksum = 0xCBF29CE484222325
    for byte in edited:
        checksum = (checksum ^ byte) * 0x100000001B3 % 2**64
    Path("sweep.bundle").write_bytes(edited + checksum.to_bytes(8, "little"))
    Path("results.json").unlink()
    assert run(*MEASURE, env=WITH_GPU).count("wrong: mismatch") == 3


def test_with_gpu():
    output = tune(SWEEP.replace("[8, 16]", "8"), env=WITH_GPU)
    assert "500.00 us with the default" in output
    assert Path("tuned.mlir").exists() and not Path("sweep.bundle").exists()


def test_spills_are_pruned():
    knobs = "knobs: {tm: 8, tn: 8, bm: [64, 256], bn: 256, bk: 8}"
    square = Path("matmul.mlir").read_text().replace("24", "256").replace("16", "256")
    Path("matmul.mlir").write_text(square.replace("40", "16"))
    tune(SWEEP.partition("knobs")[0] + knobs, "--device=sim")
    trials = {get_knobs(trial)["bm"]: trial for trial in read_trials()}
    assert trials["64"]["status"] == "verified"
    assert trials["256"]["status"] == "pruned" and "spills" in trials["256"]["reason"]


run_tests(globals())
