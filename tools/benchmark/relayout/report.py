"""The relayouts' tables."""

from collections.abc import Iterator, Sequence

from benchmark.goals import AIM_OVER_COPY, SECTORS_OVER_FEWEST
from benchmark.markdown import count_threads, table, yes_or_no
from benchmark.race import Timing
from benchmark.relayout.speed import Speed
from benchmark.relayout.traffic import CHIP, Traffic


def speed_sections(speeds: Sequence[Speed]) -> Iterator[str]:
    header = ["Case", "Input", "Rota", "Copy", "NumPy", "Spread", "Ratio", "Goal"]
    header += ["Temporary", "Met"]
    for threads in dict.fromkeys(speed.threads for speed in speeds):
        yield f"### Relayouts, {count_threads(threads)}"
        yield table(header, [_speed_row(s) for s in speeds if s.threads == threads])
    yield (
        "Times are in milliseconds, and NumPy uses one thread. A ratio is Rota's time "
        f"over the copy's; the aim is {AIM_OVER_COPY}. A temporary misses the goal."
    )


def traffic_sections(traffics: Sequence[Traffic]) -> Iterator[str]:
    header = ["Case", "Input", "Launches", "Read", "Written", "Shared requests"]
    yield f"### Relayouts in the simulator, {CHIP}"
    yield table([*header, "Conflicts", "Met"], list(map(_traffic_row, traffics)))
    yield (
        "Sectors read and written are over the fewest possible. "
        f"The goal is at most {SECTORS_OVER_FEWEST}, with no bank conflict."
    )


def _milliseconds(timing: Timing | None) -> str:
    return f"{timing.median * 1e3:.2f}" if timing else ""


def _speed_row(speed: Speed) -> list[str]:
    return [
        speed.name,
        speed.input,
        *map(_milliseconds, (speed.rota, speed.copy, speed.numpy)),
        f"{max(speed.rota.spread, speed.copy.spread):.1%}",
        f"{speed.ratio:.2f}",
        str(speed.goal),
        yes_or_no(speed.allocates),
        yes_or_no(speed.is_met),
    ]


def _traffic_row(traffic: Traffic) -> list[str]:
    return [
        traffic.name,
        traffic.input,
        str(traffic.launches),
        f"{traffic.read:.3f}",
        f"{traffic.written:.3f}",
        str(traffic.shared_requests),
        str(traffic.bank_conflicts),
        yes_or_no(traffic.is_met),
    ]
