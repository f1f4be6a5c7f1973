"""`tune`."""

import json
import os
import socket
import subprocess
import sys
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, Unpack

from rota import _programs, _sources
from rota._options import TuneOptions, as_list, format_options
from rota._reports import TunedKernel, TuneReport
from rota._request import make_scratch, take_json
from rota._sources import PathLike, Source

if TYPE_CHECKING:
    from distributed import Client


class _Inputs:
    """Gives files to the payloads and the schedules that are only in memory."""

    def __init__(self, scratch: Path) -> None:
        self.scratch = scratch
        self.names: dict[str, str] = {}

    def place(self, source: Source, role: str) -> str:
        folder = self.scratch / str(len(self.names))
        folder.mkdir(exist_ok=True)
        return _sources.take(source, role).place(folder, self.names)

    def write_sweep(self, sweep: Mapping[str, Any]) -> bytes:
        def place_payload(entry: Any) -> object:
            if isinstance(entry, Mapping) and "file" in entry:
                return {**entry, "file": self.place(entry["file"], "payload")}
            return self.place(entry, "payload")

        def convert(value: Any) -> object:
            if isinstance(value, os.PathLike):
                return os.fsdecode(value)
            return value.tolist() if hasattr(value, "tolist") else list(value)

        placed = dict(sweep)
        if payloads := sweep.get("payloads"):
            entries = [payloads] if isinstance(payloads, Mapping) else as_list(payloads)
            placed["payloads"] = [place_payload(entry) for entry in entries]
        if "schedule" in sweep:
            placed["schedule"] = self.place(sweep["schedule"], "schedule")
        # JSON is YAML.
        return json.dumps(
            placed, indent=2, ensure_ascii=False, default=convert
        ).encode()


def _follow(log: IO[bytes], names: Mapping[str, str], is_shown: bool) -> str:
    """Returns the lines from the first error on."""
    errors: list[str] = []
    for raw in log:
        line = _programs.rename(raw.decode(errors="replace"), names)
        if errors or ": error" in line:
            errors.append(line)
        elif is_shown:
            sys.stderr.write(line)
    return "".join(errors)


def _run(
    words: list[str],
    sweep: Path,
    inputs: _Inputs,
    client: "Client | None",
    progress: bool,
) -> str:
    out = inputs.scratch / "out"
    with ExitStack() as stack:
        inherited = []
        if client is not None:
            from rota._cluster import relay

            ours, theirs = map(stack.enter_context, socket.socketpair())
            inherited.append(theirs.fileno())
            words = [*words, f"--relay-socket={theirs.fileno()}"]
        reader = stack.enter_context(ThreadPoolExecutor(1))
        process = stack.enter_context(
            _programs.start(
                "bin/rota",
                words,
                stdin=stack.enter_context(sweep.open("rb")),
                stdout=stack.enter_context(out.open("wb")),
                stderr=subprocess.PIPE,
                pass_fds=inherited,
            )
        )
        assert process.stderr
        log = reader.submit(_follow, process.stderr, inputs.names, progress)
        if client is not None:
            theirs.close()
            relay.serve(client, ours)
        text = log.result()
        if status := process.wait():
            _programs.raise_failure(status, text)
    return out.read_text(encoding="utf-8", errors="replace")


def _read_report(files: dict[str, Any]) -> TuneReport:
    def locate(key: str) -> Path | None:
        return Path(files[key]).absolute() if files[key] else None

    kernels = json.loads(Path(files["json"]).read_bytes())["kernels"]
    return TuneReport(
        schedule=locate("output"),
        database=Path(files["database"]).absolute(),
        report=Path(files["report"]).absolute(),
        bundle=locate("bundle"),
        kernels=[TunedKernel._from_json(kernel) for kernel in kernels],
    )


def tune(
    sweep: PathLike | Mapping[str, Any],
    *,
    payloads: Source | Sequence[Source] = (),
    client: "Client | None" = None,
    scheduler: str | None = None,
    progress: bool = True,
    **options: Unpack[TuneOptions],
) -> TuneReport:
    """Searches a schedule's knobs, and writes the winners as a schedule.

    `sweep` is a sweep file, or a dict with its keys, whose paths are relative to the
    working directory. `payloads` replace the sweep's own. With a Dask `client`, or the
    address of a `scheduler`, the candidates are built and timed on that cluster.
    `results` stands for `--import`, and the other keywords for their namesakes.
    """
    words = ["tune", "--json", *format_options(options, TuneOptions)]
    if scheduler is not None:
        words.append(f"--scheduler={scheduler}")
    with make_scratch() as scratch:
        inputs = _Inputs(scratch)
        words += [f"--payload={inputs.place(p, 'payload')}" for p in as_list(payloads)]
        stdin = scratch / "sweep.yaml"
        if isinstance(sweep, Mapping):
            stdin.write_bytes(inputs.write_sweep(sweep))
            words.append("-")
        else:
            stdin.touch()
            words.append(inputs.place(sweep, "sweep"))
        out = _run(words, stdin, inputs, client, progress)
    return _read_report(take_json(out))
