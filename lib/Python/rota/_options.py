"""Keywords that stand for options of the command line."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal, SupportsIndex, TypedDict

from rota._sources import PathLike

Knobs = Mapping[str, int | float | str]
Shape = Sequence[int] | str
Shapes = Shape | Sequence[Shape] | Mapping[str, Shape]


class MachineOptions(TypedDict, total=False):
    include: PathLike | Sequence[PathLike]
    plugins: PathLike | Sequence[PathLike]
    threads: int | None
    device: Literal["auto", "cuda", "sim"]
    cuda_home: PathLike | None
    unchecked: bool
    max_time: float
    max_memory: int | str
    max_nesting: int
    max_vector_size: int
    max_steps: int
    max_handle_size: int
    max_ops: int
    max_schedule_time: float
    max_schedule_memory: int | str


class ScheduleOptions(MachineOptions, total=False):
    function: str | None
    entry_point: str
    print_after: int | str | Sequence[int | str]
    stop_after: int | str | None


class ApplyOptions(ScheduleOptions, total=False):
    explain: bool


class CheckOptions(ScheduleOptions, total=False):
    seed: int
    sample: Literal["auto", "always", "never"]


class BenchOptions(CheckOptions, total=False):
    min_time: float


class TuneOptions(MachineOptions, total=False):
    output_dir: PathLike | None
    results: PathLike | None
    machine: str | None
    wait: float


_FLAGS = {"plugins": "plugin", "results": "import"}
_SINGLE = (str, bytes, bytearray, memoryview)


def as_list(value: Any) -> list[Any]:
    """A lone value stands for a list of one, and None for an empty one."""
    if isinstance(value, Iterable) and not isinstance(value, _SINGLE):
        return list(value)
    return [] if value is None else [value]


def _spell(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return os.fsdecode(value) if isinstance(value, os.PathLike | bytes) else str(value)


def format_options(options: Mapping[str, object], known: type) -> list[str]:
    flags = []
    for key, value in options.items():
        if key not in known.__annotations__:
            choices = ", ".join(sorted(known.__annotations__))
            raise TypeError(f"unknown option '{key}'; the options are {choices}")
        flag = "--" + _FLAGS.get(key, key).replace("_", "-")
        if isinstance(value, bool):
            flags += [flag] * value
        else:
            flags += [f"{flag}={_spell(entry)}" for entry in as_list(value)]
    return flags


def format_knobs(knobs: Knobs | None) -> list[str]:
    return [f"--knob={name}={_spell(value)}" for name, value in (knobs or {}).items()]


def format_shapes(shapes: Shapes) -> list[str]:
    def join(shape: Shape) -> str:
        return shape if isinstance(shape, str) else "x".join(map(str, shape))

    if isinstance(shapes, Mapping):
        return [f"--shape={name}={join(shape)}" for name, shape in shapes.items()]
    listed = as_list(shapes)
    if listed and isinstance(listed[0], SupportsIndex):
        listed = [listed]
    return [f"--shape={join(shape)}" for shape in listed]
