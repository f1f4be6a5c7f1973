"""Races a relayout's kernel on the CPU."""

import re
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from benchmark.compiler import Compiler
from benchmark.race import Timing, race
from benchmark.relayout.cases import Case
from benchmark.relayout.operands import COPY, NUMPY, Operands


@dataclass(frozen=True)
class Speed:
    name: str
    input: str
    threads: int
    goal: float
    allocates: bool
    rota: Timing
    copy: Timing
    numpy: Timing | None

    @property
    def ratio(self) -> float:
        """Rota's time over the copy's: below 1, Rota is faster."""
        return self.rota.relative_to(self.copy)

    @property
    def is_met(self) -> bool:
        return self.ratio <= self.goal and not self.allocates


def allocates(library: Path) -> bool:
    """Whether it imports an allocator. A tile on the stack needs none."""
    return bool(re.search(rb"\0(malloc|aligned_alloc)\0", library.read_bytes()))


def measure_speed(
    case: Case, compiler: Compiler, program: Path, options: Namespace
) -> Iterator[Speed]:
    kernel = compiler.compile(case.write(case.timed, compiler.folder))
    contenders = [kernel, COPY, NUMPY] if options.numpy else [kernel, COPY]
    with closing(Operands(case)) as operands:
        for threads in options.threads:
            timings = race(program, contenders, operands, threads, options.rounds)
            speed = Speed(
                case.name,
                f"{case.timed.dimensions}x{case.timed.element}",
                threads,
                case.goal,
                allocates(kernel.library),
                timings[kernel],
                timings[COPY],
                timings.get(NUMPY),
            )
            print(f"{case.name} on {threads}: {speed.ratio:.2f}", file=sys.stderr)
            yield speed
