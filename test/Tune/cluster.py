# A sweep on a Dask cluster keeps each trial once, and each kind of machine apart.

# REQUIRES: python-packages
# UNSUPPORTED: sanitizers
# RUN: rm -rf %t && env ROTA_PYTHON=%{venv-python} %{venv-python} %s %t %{plugin} %{simulator}

import os
import shutil
import signal
import subprocess
import sys
from itertools import combinations
from pathlib import Path

from clusters import kill, start_cluster, wait_until
from sweeps import (
    TUNE,
    query,
    read_kernels,
    read_rows,
    read_trials,
    run,
    run_tests,
    tune,
)

import rota

SIMULATOR, PLUGIN = sys.argv.pop(), sys.argv.pop()
SWEEP = """
payloads: matmul.mlir
schedule: tiles.mlir
knobs: {rows: [1, 2, 3, 6], columns: [1, 2, 8, 16]}
search: {strategy: model, trials: 12}
"""
SMALL = SWEEP.replace("12", "2")
# Stands in for `rota` on a worker, and notes when each task ran.
SPY = """#!{python}
import subprocess, sys, time
task, start = sys.stdin.buffer.read(), time.monotonic()
status = subprocess.run([{rota!r}, "work"], input=task).returncode
kind = "probe" if task.count(b"\\n") == 2 and task.endswith(b"\\n") else "build" if b'"candidates":[]' in task else "measure"
with open({log!r}, "a") as log:
    print({name!r}, kind, start, time.monotonic(), file=log)
sys.exit(status)
"""


def add_spy(name, resources="", **options):
    script = Path(name, "rota").absolute()
    script.parent.mkdir()
    log = str(Path("tasks.log").absolute())
    script.write_text(
        SPY.format(python=sys.executable, rota=shutil.which("rota"), log=log, name=name)
    )
    script.chmod(0o755)
    return cluster.add_worker(
        resources, PATH=f"{script.parent}:{os.environ['PATH']}", **options
    )


def read_tasks():
    rows = [line.split() for line in Path("tasks.log").read_text().splitlines()]
    return [
        (name, kind, float(start), float(end))
        for name, kind, start, end in rows
        if kind != "probe"
    ]


def test_kills():
    cluster.remove_workers()
    first = add_spy("first", "CPU=1")
    add_spy("second", "CPU=4")
    add_spy("builder")
    Path("sweep.yaml").write_text(SWEEP)
    sweep = subprocess.Popen(
        [*TUNE, "--scheduler", cluster.address],
        stderr=subprocess.PIPE,
        start_new_session=True,
    )

    def wait_for_rows(count):
        wait_until(lambda: len(read_rows()) >= count or sweep.poll() is not None)
        assert sweep.poll() is None, sweep.stderr.read()

    wait_for_rows(2)
    wait_until(lambda: any(cluster.client.processing(workers=[first.address]).values()))
    kill(first)
    wait_for_rows(len(read_rows()) + 3)
    # Only the first process dies, and the others must notice.
    sweep.send_signal(signal.SIGKILL)
    assert b"has left; other workers take its jobs" in sweep.communicate(timeout=60)[1]
    before = read_rows()
    assert len(before) < 13 and not Path("tuned.mlir").exists()

    assert "resuming" in tune(SWEEP, "--scheduler", str(cluster.file))
    after = read_rows()
    assert after[: len(before)] == before and [row[0] for row in after] == list(
        range(1, 14)
    )
    assert (
        len({str(trial["knobs"]) for trial in read_trials() if trial["seconds"]}) == 12
    )
    run("rota", "check", "matmul.mlir", "-s", "tuned.mlir")

    tasks = read_tasks()
    assert {kind for name, kind, _, _ in tasks if name == "builder"} == {"build"}
    for one, other in combinations(tasks, 2):
        if "measure" in (one[1], other[1]):
            assert one[3] <= other[2] or other[3] <= one[2], (one, other)

    # This machine is of the workers' kind, so a local sweep finds all done.
    assert "finalists" not in tune(SWEEP) and read_rows() == after


def test_two_sweeps_and_a_gap_without_workers():
    cluster.remove_workers()
    cluster.add_worker("CPU=1")
    Path("sweep.yaml").write_text(SWEEP.replace("12", "4"))
    command = [*TUNE, "--scheduler", cluster.address, "--wait", "100"]
    sweeps = [
        subprocess.Popen(command, stderr=subprocess.PIPE, text=True) for _ in range(2)
    ]
    wait_until(read_rows)
    cluster.remove_workers()
    assert any("waiting for a worker" in line for line in sweeps[0].stderr)
    # An unfit worker does not end the wait.
    cluster.add_worker("CPU=1", PATH="/nowhere")
    assert any("is left out" in line for line in sweeps[0].stderr)
    cluster.add_worker("CPU=1")
    for sweep in sweeps:
        log = sweep.stderr.read()
        assert sweep.wait() == 0, log
    ids = [row[0] for row in read_rows()]
    assert len(ids) >= 5 and ids == list(range(1, len(ids) + 1))


def test_unlike_machines():
    cores = os.sched_getaffinity(0)
    if len(cores) == 1:
        return
    cluster.remove_workers()
    add_spy("small", "CPU=1", cores={min(cores)})
    add_spy("large", "CPU=1")
    Path("sweep.yaml").write_text(SMALL)
    command = ["rota", "tune", "sweep.yaml", "--scheduler", cluster.address]

    for name, text, threads in (
        ("large", f", {len(cores)} cores", len(cores)),
        ("small", ", 1 cores", 1),
    ):
        run(*command, "--machine", text)
        assert {task[0] for task in read_tasks() if task[1] == "measure"} == {name}
        [kernel] = read_kernels()
        assert kernel["machine"].endswith(text) and kernel["threads"] == threads
        assert len(kernel["trials"]) == 3
        Path("tasks.log").unlink()
    assert query("SELECT count(*) FROM trials GROUP BY study") == [(3,), (3,)]

    # With no choice made, the sweep stays with the machine that it had.
    assert "unlike machines are not compared" in run(*command)
    assert len(read_rows()) == 6 and read_kernels()[0]["threads"] == 1
    assert "no machine that measures has 'Z80' in its name" in run(
        *command, "--machine=Z80", status=1
    )


def test_inputs_travel_with_a_client():
    cluster.remove_workers()
    cluster.add_worker("CPU=1")
    Path("scripts").mkdir()
    script = (
        Path("tiles.mlir")
        .read_text()
        .replace(
            "transform.yield",
            '%sums = transform.structured.match ops{["arith.addf"]} in %payload : (!op) -> !op\n'
            "transform.example.commute %sums : !op\ntransform.yield",
        )
    )
    Path("scripts/mine.mlir").write_text(script)
    payload = Path("matmul.mlir").read_text().replace("24", "?")
    sweep = {
        "payloads": {"file": payload, "shapes": ["a=9x40"]},
        "schedule": "mine",
        "knobs": {"rows": [2, 3]},
    }
    report = rota.tune(
        sweep, client=cluster.client, include="scripts", plugins=PLUGIN, progress=False
    )
    assert [trial["seconds"] > 0 for trial in report.kernels[0].trials] == [True] * 3
    rota.check(payload, report.schedule, plugins=PLUGIN)
    # The client is still the caller's.
    assert cluster.client.submit(sum, [1, 2]).result() == 3


def test_gpus():
    if not shutil.which("ptxas"):
        return
    cluster.remove_workers()
    run(
        sys.executable,
        Path(__file__).resolve().parents[1] / "Inputs/mock_gpu.py",
        SIMULATOR,
        "driver",
    )
    add_spy("cpu", "CPU=1")
    add_spy("gpu", "GPU=1", LD_LIBRARY_PATH=str(Path("driver").absolute()))
    sweep = SMALL.replace("2}", "1}") + "target: sm_80"
    tune(sweep, "--scheduler", cluster.address)
    assert read_kernels()[0]["machine"] == "Mock GPU"
    assert {task[0] for task in read_tasks() if task[1] == "measure"} == {"gpu"}


def test_what_is_lacking():
    cluster.remove_workers()
    on_cluster = ["--scheduler", cluster.address, "--wait", "1"]
    cluster.add_worker()
    output = tune(SMALL, *on_cluster, status=1)
    assert "the cluster lacks a worker that declares the resource CPU" in output, output
    cluster.add_worker("CPU=1", PATH="/nowhere")
    output = tune(SMALL, *on_cluster, status=1)
    assert (
        "is left out: it has neither the Python package rota, nor rota on PATH"
        in output
    ), output
    assert not Path("sweep.db").exists()

    assert "cannot reach the scheduler 'absent.json'" in tune(
        SMALL, "--scheduler=absent.json", status=1
    )
    without_python = {**os.environ, "ROTA_PYTHON": "/nowhere"}
    assert "'--scheduler' needs Python" in tune(
        SMALL, *on_cluster, status=1, env=without_python
    )
    assert "and the sweep needs 9.9" in run("rota", "work", input="9.9\n{}\n", status=1)
    tune(SMALL, env=without_python)


with start_cluster(Path(sys.argv[1], "cluster")) as cluster:
    run_tests(globals())
