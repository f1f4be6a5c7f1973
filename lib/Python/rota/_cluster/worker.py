"""One of a cluster's workers, as the client sees it."""

import asyncio
import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import cloudpickle
from distributed import Client, Future

from rota._cluster import task

cloudpickle.register_pickle_by_value(task)


class TaskError(Exception):
    """The worker is to blame, and not the candidate."""


def _wrap_task() -> Callable[..., tuple[int, str, str]]:
    """Dask tries plain pickle first, which a closure defeats."""
    run = task.run
    return lambda *arguments: run(*arguments)


@dataclass
class Worker:
    client: Client
    address: str
    threads: int
    resource: str
    amount: float
    """How much of the resource it declares."""
    machines: dict[int, str] = field(default_factory=dict)
    """The kind of each device that can measure."""
    failures: int = 0
    """Of its latest tasks in a row."""

    def count_devices(self) -> int:
        """All cores are one device, however many a worker declares."""
        return int(self.amount) if self.resource == "GPU" else int(self.amount > 0)

    async def run(
        self, kit: "Future[bytes] | bytes", job: bytes, device: int | None
    ) -> tuple[str, str]:
        """Returns the reply and the log of `rota work`."""
        options: dict[str, Any] = {}
        if device is not None:
            share = 1 if self.resource == "GPU" else self.amount
            options = {"resources": {self.resource: share}, "priority": 1}
        future = self.client.submit(
            _wrap_task(),
            kit,
            job,
            None if device is None else self.resource,
            device or 0,
            key=f"rota_{'build' if device is None else 'measure'}-{uuid.uuid4().hex}",
            workers=[self.address],
            **options,
        )
        try:
            status, reply, log = await future
        except (Exception, asyncio.CancelledError) as error:
            # Dask raises the latter too, for a future that someone has cancelled.
            current = asyncio.current_task()
            if current and current.cancelling():
                raise
            raise TaskError(f"{type(error).__name__}: {error}") from error
        finally:
            future.release()
        if status != 0:
            reason = log.strip().removeprefix("rota: error: ")
            raise TaskError(reason or f"rota ended with the status {status}")
        return reply, log
