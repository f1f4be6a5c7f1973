"""A real Dask scheduler and real workers, on this machine's loopback address."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from distributed import Client

LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def kill(process):
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


class Cluster:
    """Its processes cannot import the package, and start in a folder with no inputs."""

    def __init__(self, folder):
        self.folder = folder
        self.processes = []
        self.file = folder / "scheduler.json"
        self.start("dask_scheduler", "--port", "0", "--scheduler-file", self.file)
        wait_until(lambda: self.file.exists() and self.file.read_text().endswith("}"))
        self.address = json.loads(self.file.read_text())["address"]
        self.client = Client(self.address)

    def start(self, module, *options, cores=None, **variables):
        environment = {
            **os.environ,
            "TMPDIR": str(self.folder),
            "PYTHONPATH": "",
            **variables,
        }
        process = subprocess.Popen(
            [sys.executable, "-m", f"distributed.cli.{module}", *LOCAL, *options],
            cwd=self.folder,
            env=environment,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        if cores:
            os.sched_setaffinity(process.pid, cores)
        self.processes.append(process)
        return process

    def add_worker(self, resources="", **options):
        known = set(self.client.nthreads())
        flags = ["--no-nanny", "--nthreads", "1", "--resources", resources]
        worker = self.start("dask_worker", self.address, *flags, **options)
        wait_until(lambda: set(self.client.nthreads()) - known)
        [worker.address] = set(self.client.nthreads()) - known
        return worker

    def remove_workers(self):
        for worker in self.processes[1:]:
            kill(worker)
        wait_until(lambda: not self.client.nthreads())


@contextmanager
def start_cluster(folder):
    Path(folder).mkdir(parents=True)
    cluster = Cluster(Path(folder).absolute())
    try:
        yield cluster
    finally:
        cluster.client.close()
        for process in cluster.processes:
            kill(process)
