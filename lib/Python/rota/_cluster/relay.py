"""Hands a sweep's jobs to the workers that can do them.

Each message is a line of JSON. The sweep sends:

    {resource, wait, builder_probe, device_probe}  first, and once
    {kit}                                          the start of each task from now on
    {ticket, job, machine}                         with no machine, a build

and it gets:

    {builders, devices}  how many can build, and how many measure on each machine
    {ticket, reply, log}
    {note} or {error}

Each thread and each device of a worker takes the next job from a queue. A job is
tied to that worker, and goes back to the queue if the worker fails or leaves.
"""

import asyncio
import json
import socket
import sys
import time
import zlib
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from distributed import Client, Future

from rota._cluster.worker import TaskError, Worker

_POLL_SECONDS = 0.5
# A worker that has not answered by then is busy, and is not waited for.
_PROBE_SECONDS = 10
_MAX_FAILURES_OF_JOB = 4
# One failure may be a worker that is shutting down.
_MAX_FAILURES_OF_WORKER = 2


class _SweepError(Exception):
    """The sweep cannot go on."""


@dataclass
class _Job:
    ticket: int
    kit: "Future[bytes]"
    text: bytes
    failures: int = 0


class _Relay:
    def __init__(
        self, client: Client, writer: asyncio.StreamWriter, settings: dict[str, Any]
    ) -> None:
        self._client = client
        self._writer = writer
        self._settings = settings
        self._queues: dict[str | None, asyncio.Queue[_Job]] = defaultdict(asyncio.Queue)
        # By address: every worker that is there, and those that are fit to work.
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._staff: dict[str, Worker] = {}
        self._probing: set[str] = set()
        self._rejections: dict[str, str] = {}
        self._announced: dict[str, Any] | None = None
        self._short_since: float | None = None
        self._noted_shortage: float | None = None

    def _send(self, **message: object) -> None:
        self._writer.write(json.dumps(message).encode() + b"\n")

    async def take_jobs(self, reader: asyncio.StreamReader) -> None:
        while (line := await reader.readline()).endswith(b"\n"):
            message = json.loads(line)
            if "kit" in message:
                # As a task's result, it reaches each worker once, and is made
                # again if it is lost.
                packed = zlib.compress(message["kit"].encode(), level=1)
                kit = self._client.submit(zlib.decompress, packed, pure=False)
            else:
                job = _Job(message["ticket"], kit, message["job"].encode())
                self._queues[message["machine"]].put_nowait(job)

    async def _work(self, worker: Worker, device: int | None) -> None:
        queue = self._queues[None if device is None else worker.machines[device]]
        while True:
            job = await queue.get()
            try:
                reply, log = await worker.run(job.kit, job.text, device)
            except BaseException as error:
                queue.put_nowait(job)
                if not isinstance(error, TaskError):
                    raise
                job.failures += 1
                worker.failures += 1
                if job.failures >= _MAX_FAILURES_OF_JOB:
                    self._send(
                        error=f"a job keeps failing, on {worker.address}: {error}"
                    )
                if worker.failures >= _MAX_FAILURES_OF_WORKER:
                    raise
                await asyncio.sleep(2 * _POLL_SECONDS)
            else:
                worker.failures = 0
                self._send(ticket=job.ticket, reply=reply, log=log)

    def _reject(self, worker: Worker, what: str, error: BaseException) -> None:
        self._rejections[worker.address] = f"{worker.address} {what}: {error}"
        self._send(note=f"warning: {self._rejections[worker.address]}")

    async def _probe(self, worker: Worker) -> None:
        await worker.run(self._settings["builder_probe"].encode(), b"", None)
        probe = self._settings["device_probe"].encode()
        for device in range(worker.count_devices()):
            try:
                worker.machines[device], _ = await worker.run(probe, b"", device)
            except TaskError as error:
                self._reject(worker, "cannot measure", error)

    async def _employ(self, worker: Worker) -> None:
        try:
            await self._probe(worker)
            self._probing.discard(worker.address)
            self._staff[worker.address] = worker
            self._announce()
            async with asyncio.TaskGroup() as slots:
                for device in [*worker.machines, *[None] * worker.threads]:
                    slots.create_task(self._work(worker, device))
        except* TaskError as errors:
            self._reject(worker, "is left out", errors.exceptions[0])
        finally:
            self._probing.discard(worker.address)
            self._staff.pop(worker.address, None)

    def _count_devices(self) -> Counter[str]:
        return Counter(m for w in self._staff.values() for m in w.machines.values())

    def _announce(self, is_overdue: bool = False) -> None:
        builders = sum(worker.threads for worker in self._staff.values())
        capacity = {"builders": builders, "devices": self._count_devices()}
        # The sweep chooses a machine from the first list, so that must be whole.
        is_ready = capacity["devices"] and (is_overdue or not self._probing)
        if capacity != self._announced and (self._announced or is_ready):
            self._announced = capacity
            self._send(**capacity)

    def _describe_shortage(self) -> str | None:
        resource = self._settings["resource"]
        devices = self._count_devices()
        if not self._announced:
            return f"a worker that declares the resource {resource}"
        for machine, queue in self._queues.items():
            if machine is None and not queue.empty() and not self._staff:
                return "a worker that can build"
            if machine is not None and not queue.empty() and not devices[machine]:
                name = json.loads(machine)["name"]
                return f"a worker with the resource {resource} on '{name}'"
        return None

    def _check_supply(self) -> None:
        """Gives up once work has waited too long for a worker."""
        now = time.monotonic()
        waited = now - (self._short_since or now)
        self._announce(is_overdue=waited > _PROBE_SECONDS)
        lacking = self._describe_shortage()
        if lacking is None:
            self._short_since = None
            return
        self._short_since = self._short_since or now
        if self._probing and waited <= _PROBE_SECONDS:
            return
        if waited > self._settings["wait"]:
            advice = (
                f"the cluster lacks {lacking}, after {waited:.0f} s; start one with "
                f"'dask worker --resources {self._settings['resource']}=1', or wait "
                "longer with '--wait'"
            )
            busy = [f"{address} is busy with other work" for address in self._probing]
            raise _SweepError("\n".join([advice, *self._rejections.values(), *busy]))
        if self._noted_shortage != self._short_since:
            self._noted_shortage = self._short_since
            self._send(note=f"waiting for {lacking}")

    async def _list_workers(self) -> dict[str, Any]:
        if self._client.scheduler is None:
            raise _SweepError("the Dask client is closed")
        try:
            identity = await self._client.scheduler.identity(n_workers=-1)
        except Exception as error:
            raise _SweepError(f"the scheduler is gone: {error}") from error
        return dict(identity["workers"])

    async def watch_workers(self, group: asyncio.TaskGroup) -> None:
        resource = self._settings["resource"]
        while True:
            present = await self._list_workers()
            for address in self._tasks.keys() - present.keys():
                self._tasks.pop(address).cancel()
                self._rejections.pop(address, None)
                self._send(note=f"{address} has left; other workers take its jobs")
            for address in present.keys() - self._tasks.keys():
                facts = present[address]
                amount = facts["resources"].get(resource, 0)
                worker = Worker(
                    self._client, address, facts["nthreads"], resource, amount
                )
                self._probing.add(address)
                self._tasks[address] = group.create_task(self._employ(worker))
            self._check_supply()
            await asyncio.sleep(_POLL_SECONDS)


class _SweepEndedError(Exception):
    """Ends the relay's other tasks."""


async def _serve(client: Client, sweep: socket.socket) -> None:
    reader, writer = await asyncio.open_unix_connection(sock=sweep, limit=sys.maxsize)
    try:
        if settings := await reader.readline():
            relay = _Relay(client, writer, json.loads(settings))
            async with asyncio.TaskGroup() as group:
                group.create_task(relay.watch_workers(group))
                await relay.take_jobs(reader)
                raise _SweepEndedError
    except* (_SweepEndedError, ConnectionError):
        pass
    except* _SweepError as errors:
        writer.write(json.dumps({"error": str(errors.exceptions[0])}).encode() + b"\n")
    finally:
        writer.close()
        with suppress(ConnectionError):
            await writer.wait_closed()


def serve(client: Client, sweep: socket.socket) -> None:
    """Returns once the sweep at the other end of the socket has ended."""
    if client.asynchronous:
        raise TypeError("a sweep needs a client that is not asynchronous")
    # The event loop closes the socket that it is given.
    client.sync(_serve, client, sweep.dup())
