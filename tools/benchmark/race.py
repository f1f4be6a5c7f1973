"""Times contenders in turns, so that a noisy machine treats them alike."""

import math
import statistics
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import count, takewhile
from pathlib import Path
from typing import Protocol, Self

from benchmark import BenchmarkError
from benchmark.contenders import Contender
from benchmark.machine import choose_cpus
from benchmark.process import Worker

# A turn starts with a warm-up that wakes the threads and refills the caches,
# unless a call is so long that neither matters.
WARM_UP_SECONDS = 0.003
LONG_CALL_SECONDS = 0.03
BATCH_SECONDS = 0.008
# By default a race lasts until it has had both.
LEAST_ROUNDS = 13
LEAST_SECONDS = 2.0
# A peer that takes this many times as long as the fastest stops after a few rounds.
HOPELESS, FEW_ROUNDS = 4, 3

PEAK_BATCHES = [20] * 50


class Operands(Protocol):
    """One problem's buffers. Its string names the problem."""

    descriptors: list[int]

    def command(self, program: Path, contender: Contender) -> list[object]:
        """Starts the contender's worker, which for most is `program`."""

    def poison_result(self, contender: Contender) -> None: ...

    def result_is_right(self, contender: Contender) -> bool: ...


@dataclass(frozen=True)
class Timing:
    description: str
    # Seconds per call, in each round.
    samples: list[float]

    @property
    def median(self) -> float:
        return statistics.median(self.samples)

    @property
    def spread(self) -> float:
        """The median distance from the median, as a share of it."""
        median = self.median
        return statistics.median(abs(s - median) for s in self.samples) / median

    def relative_to(self, other: Self) -> float:
        """The median ratio within a round, where drift in the machine cancels."""
        pairs = zip(self.samples, other.samples, strict=False)
        return statistics.median(mine / theirs for mine, theirs in pairs)


def measure_peak(program: Path) -> float:
    """One core's best f32 flop/s."""
    command = [str(program), "fma-peak"]
    with closing(Worker("the FMA loop", command, choose_cpus(1))) as worker:
        return int(worker.description) / min(worker.time(*PEAK_BATCHES))


def race(
    program: Path,
    contenders: Sequence[Contender],
    operands: Operands,
    threads: int,
    rounds: int | None,
) -> dict[Contender, Timing]:
    with ExitStack() as stack:
        workers = {}
        batches = {}
        for contender in contenders:
            try:
                worker = _start_worker(program, contender, operands, threads)
                stack.enter_context(closing(worker))
                batches[contender] = _plan_turn(_verify(worker, contender, operands))
                workers[contender] = worker
            except BenchmarkError as error:
                if not contender.may_fail:
                    raise
                print(f"note: {error}, and is left out", file=sys.stderr)

        timings = {c: Timing(worker.description, []) for c, worker in workers.items()}
        running = list(workers)
        for index in _count_rounds(rounds):
            if index == FEW_ROUNDS:
                limit = HOPELESS * min(t.median for t in timings.values())
                running = [
                    c for c in running if not c.may_fail or timings[c].median < limit
                ]
            # Rotating the order lets no contender keep a lucky place.
            first = index % len(running)
            for contender in (*running[first:], *running[:first]):
                *_, seconds = workers[contender].time(*batches[contender])
                timings[contender].samples.append(seconds)
                batches[contender] = _plan_turn(timings[contender].median)
        return timings


def _start_worker(
    program: Path, contender: Contender, operands: Operands, threads: int
) -> Worker:
    command = list(map(str, operands.command(program, contender)))
    cpus, files = choose_cpus(threads), operands.descriptors
    return Worker(contender.name, command, cpus, files, is_pinned=contender.is_pinned)


def _verify(worker: Worker, contender: Contender, operands: Operands) -> float:
    """Returns the seconds of a call."""
    operands.poison_result(contender)
    seconds = min(worker.time(1, 1))
    if not operands.result_is_right(contender):
        raise BenchmarkError(f"{contender.name} is wrong on {operands}")
    return seconds


def _plan_turn(call_seconds: float) -> tuple[int, ...]:
    """The calls in each batch. Only the last batch counts."""
    if call_seconds > LONG_CALL_SECONDS:
        return (1,)
    return (
        math.ceil(WARM_UP_SECONDS / call_seconds),
        math.ceil(BATCH_SECONDS / call_seconds),
    )


def _count_rounds(rounds: int | None) -> Iterator[int]:
    if rounds is not None:
        return iter(range(rounds))
    end = time.monotonic() + LEAST_SECONDS
    return takewhile(lambda i: i < LEAST_ROUNDS or time.monotonic() < end, count())
