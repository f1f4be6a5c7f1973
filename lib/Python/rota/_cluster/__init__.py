"""Carries a sweep's jobs to a Dask cluster.

The search and the database stay in `rota tune`. This side only finds the workers,
and sees to it that each job is answered once.
"""

import json
import logging
import signal
import socket
import sys
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from distributed import Client


def _connect(scheduler: str) -> "Client":
    from distributed import Client

    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    if scheduler.endswith(".json"):
        scheduler = json.loads(Path(scheduler).read_bytes())["address"]
    return Client(scheduler, set_as_default=False, name="rota")


def main() -> None:
    """What `rota tune --scheduler` starts, with an address and a socket."""
    # The sweep reports an interruption, and then ends this process.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    scheduler, descriptor = sys.argv[1:]
    with socket.socket(fileno=int(descriptor)) as sweep:
        try:
            client = _connect(scheduler)
        except ImportError as error:
            problem = (
                f"'--scheduler' needs Dask in {sys.executable} ({error}); run "
                "'pip install distributed', or name another Python with ROTA_PYTHON"
            )
        except Exception as error:
            problem = f"cannot reach the scheduler '{scheduler}': {error}"
        else:
            from rota._cluster import relay

            with client:
                relay.serve(client, sweep)
            return
        sweep.sendall(json.dumps({"error": problem}).encode() + b"\n")
