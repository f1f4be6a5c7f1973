"""Writes results as Markdown or JSON."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from benchmark.cases import Group
from benchmark.costs_report import cost_sections
from benchmark.gpu.sass import describe_main_loops
from benchmark.markdown import count_threads, table, yes_or_no
from benchmark.race import Timing
from benchmark.relayout.report import speed_sections, traffic_sections
from benchmark.results import Results, Row
from benchmark.workloads.report import workload_sections


def to_markdown(results: Results) -> str:
    return "\n\n".join(_sections(results))


def to_json(results: Results) -> str:
    document = {
        "command": results.command,
        "processor": results.processor,
        "core_peak_gflops": results.core_peak_gflops,
        "rows": [_row_object(row) for row in results.rows],
        "summaries": [
            _summary_object(group, threads, [row.ratio for row in rows])
            for (group, threads), rows in results.tables().items()
        ],
        "workloads": [asdict(s) | {"ratio": s.lead(s.rota)} for s in results.workloads],
        "attention_megabytes": results.attention_megabytes,
        "relayouts": [
            asdict(speed) | {"ratio": speed.ratio, "met": speed.is_met}
            for speed in results.relayouts
        ],
        "traffics": [asdict(t) | {"met": t.is_met} for t in results.traffics],
        "latencies": [asdict(latency) for latency in results.latencies],
        "scalings": [asdict(scaling) for scaling in results.scalings],
        "hook_costs": [asdict(cost) for cost in results.hook_costs],
        "rechecks": [asdict(recheck) for recheck in results.rechecks],
        "growths": [asdict(growth) for growth in results.growths],
        "main_loops": [asdict(loop) for loop in results.main_loops],
        "tuning": results.tuning and asdict(results.tuning),
        "package": results.package,
    }
    return json.dumps(document, indent=2)


def _sections(results: Results) -> Iterator[str]:
    facts = [
        f"Command: `{results.command}`",
        f"Processor: {results.processor}",
        f"FMA peak: {results.core_peak_gflops:.1f} GFLOP/s a core",
        *(f"Peer: {peer}" for peer in results.peer_descriptions()),
    ]
    yield "\n".join(f"- {fact}" for fact in facts)
    if results.rows:
        yield "Speeds are in GFLOP/s. A ratio is the best peer's time over Rota's."
        for (group, threads), rows in results.tables().items():
            yield f"### {group.title}, {count_threads(threads)}"
            yield _speed_table(results, rows)
        yield "### Summary"
        yield _summary_table(results)
    yield from workload_sections(results.workloads, results.core_peak_gflops)
    for length, megabytes in results.attention_megabytes.items():
        yield f"`rota run` on attention of length {length} takes {megabytes:.0f} MB."
    if results.relayouts:
        yield from speed_sections(results.relayouts)
    if results.traffics:
        yield from traffic_sections(results.traffics)
    if results.latencies:
        yield "### Compile time"
        yield _latency_table(results)
    if results.scalings:
        yield "### Rewrite time"
        yield _scaling_table(results)
    if results.main_loops:
        yield "### Main loops on tensor cores"
        yield describe_main_loops(results.main_loops)
    yield from cost_sections(results)


def _speed_table(results: Results, rows: Sequence[Row]) -> str:
    header = ["Case", "MxNxK", "Rota", "Of peak", *rows[0].peers, "Spread", "Ratio"]
    body = [
        [
            row.name,
            str(row.shape),
            f"{row.gflops(row.rota):.1f}",
            f"{results.share_of_peak(row):.0%}",
            *(f"{row.gflops(peer):.1f}" for peer in row.peers.values()),
            f"{max(t.spread for t in (row.rota, *row.peers.values())):.1%}",
            f"{row.ratio:.3f}",
        ]
        for row in rows
    ]
    return table(header, body)


def _summary_table(results: Results) -> str:
    body = []
    for (group, threads), rows in results.tables().items():
        goal, ratios = group.goal, [row.ratio for row in rows]
        body.append(
            [
                group.title,
                str(threads),
                str(len(rows)),
                f"{goal.average_name} {goal.average(ratios):.3f}",
                f"{min(ratios):.3f}",
                f"{goal.least_average}, none under {goal.least_ratio}",
                yes_or_no(goal.is_met(ratios)),
            ]
        )
    return table(["Group", "Threads", "Cases", "Ratio", "Least", "Goal", "Met"], body)


def _scaling_table(results: Results) -> str:
    body = [
        [
            scaling.title,
            ", ".join(map(str, scaling.sizes)),
            ", ".join(f"{seconds * 1e3:.1f}" for seconds in scaling.seconds),
            f"{scaling.growth:.1f}",
        ]
        for scaling in results.scalings
    ]
    return table(
        ["Rewrite", "Sizes", "Milliseconds", "Growth for 10 times the size"], body
    )


def _latency_table(results: Results) -> str:
    body = [
        [
            f"`{latency.command}`",
            f"{latency.seconds:.3f}",
            f"under {latency.goal_seconds}",
            yes_or_no(latency.seconds < latency.goal_seconds),
        ]
        for latency in results.latencies
    ]
    return table(["Command", "Seconds", "Goal", "Met"], body)


def _row_object(row: Row) -> dict[str, object]:
    def describe(timing: Timing) -> dict[str, object]:
        return {"seconds": timing.median, "gflops": row.gflops(timing)} | asdict(timing)

    return {
        "group": row.group.title,
        "name": row.name,
        "shape": row.shape._asdict(),
        "threads": row.threads,
        "ratio": row.ratio,
        "rota": describe(row.rota),
        "peers": {name: describe(timing) for name, timing in row.peers.items()},
    }


def _summary_object(
    group: Group, threads: int, ratios: Sequence[float]
) -> dict[str, object]:
    return {
        "group": group.title,
        "threads": threads,
        "average": group.goal.average(ratios),
        "least": min(ratios),
        "met": group.goal.is_met(ratios),
    }
