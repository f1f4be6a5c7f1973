"""Measures the CPU time that each process of a sweep on a cluster takes for a trial."""

import json
import os
import sqlite3
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import psutil

from benchmark import BUILD, ROOT, BenchmarkError

SWEEP = ROOT / "transform-scripts/sweeps/cpu-matmul.yaml"
# By the first of these, the model guides the search.
FIRST_TRIAL, LAST_TRIAL = 30, 110
IDLE_SECONDS = 10
LOCAL = ["--host=127.0.0.1", "--no-dashboard", "--dashboard-address=127.0.0.1:0"]


@contextmanager
def _start(*command: str | Path) -> Iterator[psutil.Process]:
    environment = {**os.environ, "ROTA_PYTHON": sys.executable}
    with subprocess.Popen(
        command, env=environment, stderr=subprocess.DEVNULL
    ) as process:
        try:
            yield psutil.Process(process.pid)
        finally:
            process.terminate()


def _count_seconds(process: psutil.Process) -> float:
    """With those of the children that it has waited for."""
    return float(sum(process.cpu_times()[:4]))


def _measure_idle_load(process: psutil.Process) -> float:
    """The share of a core that it takes with nothing to do."""
    time.sleep(IDLE_SECONDS)
    before = _count_seconds(process)
    time.sleep(IDLE_SECONDS)
    return (_count_seconds(process) - before) / IDLE_SECONDS


def _await_trials(count: int, sweep: psutil.Process) -> int:
    while sweep.status() != psutil.STATUS_ZOMBIE:
        with (
            suppress(sqlite3.OperationalError),
            closing(sqlite3.connect("file:sweep.db?mode=ro", uri=True)) as database,
        ):
            [(done,)] = database.execute("SELECT count(*) FROM trials")
            if done >= count:
                return int(done)
        time.sleep(0.1)
    raise BenchmarkError("the sweep on the cluster has failed")


def main() -> None:
    dask = Path(sys.executable).with_name("dask")
    file = Path("scheduler.json")
    with ExitStack() as stack:
        scheduler = stack.enter_context(
            _start(dask, "scheduler", "--port=0", f"--scheduler-file={file}", *LOCAL)
        )
        while not file.exists():
            time.sleep(0.1)
        options = ["--no-nanny", "--nthreads=2", "--resources=CPU=1", *LOCAL]
        worker = stack.enter_context(
            _start(dask, "worker", f"--scheduler-file={file}", *options)
        )
        idle_load = _measure_idle_load(scheduler)
        tune = [
            "tune",
            str(SWEEP),
            "--output-dir=.",
            "--threads=1",
            f"--scheduler={file}",
        ]
        sweep = stack.enter_context(_start(BUILD / "bin/rota", *tune))

        def sample(trials: int) -> tuple[int, dict[str, float]]:
            done = _await_trials(trials, sweep)
            search, client = sweep.children(recursive=True)
            processes = {
                "`rota tune`": search,
                "its Dask client": client,
                "the scheduler": scheduler,
            }
            seconds = {name: _count_seconds(p) for name, p in processes.items()}
            seconds["the scheduler"] -= idle_load * time.monotonic()
            return done, seconds | {
                "the workers' programs": sum(worker.cpu_times()[2:4])
            }

        (first, before), (last, after) = sample(FIRST_TRIAL), sample(LAST_TRIAL)

    costs = {name: (after[name] - before[name]) / (last - first) for name in after}
    *coordinators, work = costs.values()
    figures = {
        f"CPU ms for a trial in {name}": 1e3 * cost for name, cost in costs.items()
    }
    figures["Cores of workers that the busiest of the first three can feed"] = (
        work / max(coordinators)
    )
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
