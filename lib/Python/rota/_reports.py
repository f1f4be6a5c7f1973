"""What `check`, `bench` and `tune` return."""

from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Self


@dataclass(frozen=True)
class _Report:
    @classmethod
    def _from_json(cls, json: dict[str, Any]) -> Self:
        return cls(**{entry.name: json[entry.name] for entry in fields(cls)})


@dataclass(frozen=True)
class CheckReport(_Report):
    """What a check that passed has covered. It prints as `rota check` does."""

    function: str
    elements: int
    compared_elements: int
    sampled: bool
    tolerance: float
    accesses_checked: bool
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text.rstrip()


@dataclass(frozen=True)
class Measurement(_Report):
    """The keys of `rota bench --json`. The simulator has no times, but counters."""

    function: str
    target: str
    threads: int | None
    device: str
    gpu: str | None
    shapes: list[list[int]]
    checked: bool
    check_sampled: bool
    median_seconds: float | None
    min_seconds: float | None
    max_seconds: float | None
    spread: float | None
    contended: bool | None
    samples: int | None
    calls_per_sample: int | None
    flops: int | None
    bytes: int
    gflop_per_second: float | None
    gb_per_second: float | None
    counters: dict[str, int] | None


@dataclass(frozen=True)
class TunedKernel:
    name: str
    machine: str
    summary: str
    knobs: dict[str, str] | None
    """Those of the winner, as `compile` takes them. None if nothing was timed."""
    seconds: float | None
    trials: list[dict[str, Any]] = field(repr=False)
    """As in the sweep's JSON report."""

    @classmethod
    def _from_json(cls, json: dict[str, Any]) -> Self:
        knobs = seconds = None
        if final := json["final"]:
            winner = final["winner"]
            knobs = next(t["knobs"] for t in json["trials"] if t["id"] == winner)
            seconds = next(
                e["seconds"] for e in final["entrants"] if e["trial"] == winner
            )
        return cls(
            json["name"],
            json["machine"],
            json["summary"],
            knobs,
            seconds,
            json["trials"],
        )


@dataclass(frozen=True)
class TuneReport:
    schedule: Path | None
    """The tuned schedule. None if nothing was timed, as in the simulator."""
    database: Path
    report: Path
    bundle: Path | None
    kernels: list[TunedKernel]
