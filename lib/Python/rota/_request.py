"""A payload with its schedule and options, as a command of `rota`."""

import json
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from rota import _programs, _sources
from rota._options import Knobs, format_knobs, format_options
from rota._sources import Source


@contextmanager
def make_scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="rota-") as folder:
        yield Path(folder)


def take_json(out: str) -> dict[str, Any]:
    """The answer is the last line. The schedule has printed any before it."""
    printed, newline, answer = out.removesuffix("\n").rpartition("\n")
    sys.stdout.write(printed + newline)
    return dict(json.loads(answer))


class Request:
    def __init__(
        self,
        payload: Source,
        schedule: Source | None,
        target: str | None,
        knobs: Knobs | None,
        options: Mapping[str, Any],
        known: type,
    ) -> None:
        # An iterator among them can be read only once.
        self.options = options = {
            key: list(value) if isinstance(value, Iterator) else value
            for key, value in options.items()
        }
        self.names: dict[str, str] = {}
        """What diagnostics call the temporary files."""
        self.flags = format_options(options, known) + format_knobs(knobs)
        if target is not None:
            self.flags.append(f"--target={target}")
        self.payload = _sources.take(payload, "payload")
        self.schedule = None
        if schedule is not None:
            self.schedule = _sources.take(schedule, "schedule")

    def run(self, command: str, scratch: Path, *flags: str) -> _programs.Output:
        names = self.names
        words = [command, self.payload.place(scratch, names), *self.flags, *flags]
        if self.schedule:
            words.append(f"--schedule={self.schedule.place(scratch, names)}")
        return _programs.run("bin/rota", words, names)
