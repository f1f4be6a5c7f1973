"""`apply`, `check` and `bench`."""

import os
import sys
from pathlib import Path
from typing import Any, Unpack

from rota import _arrays, _diagnostics
from rota._options import (
    ApplyOptions,
    BenchOptions,
    CheckOptions,
    Knobs,
    Shapes,
    format_shapes,
)
from rota._reports import CheckReport, Measurement
from rota._request import Request, make_scratch, take_json
from rota._sources import Source


def apply(
    payload: Source,
    schedule: Source | None = None,
    target: str | None = None,
    knobs: Knobs | None = None,
    **options: Unpack[ApplyOptions],
) -> str:
    """The scheduled IR, which is a payload again. See `compile` for the arguments."""
    request = Request(payload, schedule, target, knobs, options, ApplyOptions)
    with make_scratch() as scratch:
        result = scratch / "scheduled.mlir"
        output = request.run("apply", scratch, f"--output={result}")
        sys.stdout.write(output.out)
        _diagnostics.relay(output.log)
        return result.read_text(encoding="utf-8")


def _report(
    command: str, request: Request, inputs: object, shapes: Shapes
) -> dict[str, Any]:
    flags = ["--json", *format_shapes(shapes)]
    with make_scratch() as scratch:
        for index, value in enumerate(
            inputs if isinstance(inputs, list | tuple) else [inputs]
        ):
            if isinstance(value, str | os.PathLike):
                path = Path(value)
            else:
                path = scratch / f"input{index}.npy"
                _arrays.save(value, path)
                request.names[str(path)] = f"<input {index}>"
            flags.append(f"--input={path}")
        output = request.run(command, scratch, *flags)
    _diagnostics.relay(output.log)
    return take_json(output.out)


def check(
    payload: Source,
    schedule: Source | None = None,
    target: str | None = None,
    knobs: Knobs | None = None,
    *,
    inputs: object = (),
    shapes: Shapes = (),
    **options: Unpack[CheckOptions],
) -> CheckReport:
    """Compares the kernel with the unscheduled payload.

    `inputs` are arrays or .npy files for the first arguments. The others are
    generated, with `shapes` where their sizes are dynamic. A mismatch raises an
    `Error`, whose first error diagnostic is at the step to blame.
    """
    request = Request(payload, schedule, target, knobs, options, CheckOptions)
    return CheckReport._from_json(_report("check", request, inputs, shapes))


def bench(
    payload: Source,
    schedule: Source | None = None,
    target: str | None = None,
    knobs: Knobs | None = None,
    *,
    inputs: object = (),
    shapes: Shapes = (),
    **options: Unpack[BenchOptions],
) -> Measurement:
    """Checks the kernel as `check` does, and then times it."""
    request = Request(payload, schedule, target, knobs, options, BenchOptions)
    return Measurement._from_json(_report("bench", request, inputs, shapes))
