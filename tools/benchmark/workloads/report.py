"""The workloads' figures, as tables and as a chart."""

import statistics
from collections.abc import Iterator, Sequence
from xml.sax.saxutils import escape

from benchmark import goals
from benchmark.markdown import count_threads, table, yes_or_no
from benchmark.workloads.speed import WorkloadSpeed


def _describe_share(speed: WorkloadSpeed, core_peak_gflops: float) -> str:
    if speed.copy:
        return f"{speed.copy.relative_to(speed.rota):.0%} of a copy"
    peak = core_peak_gflops * 1e9 * speed.threads
    return f"{speed.flops / speed.rota.median / peak:.0%} of FMA" if speed.flops else ""


def workload_sections(
    speeds: Sequence[WorkloadSpeed], core_peak_gflops: float
) -> Iterator[str]:
    for is_drawn, threads in sorted({(s.is_drawn, s.threads) for s in speeds}):
        rows = [s for s in speeds if (s.is_drawn, s.threads) == (is_drawn, threads)]
        title = "Fresh shapes" if is_drawn else "Workloads"
        yield f"### {title}, {count_threads(threads)}"
        yield table(
            ["Workload", "Sizes", "ms", "Share", "Fastest peer", "Ratio", "Tuned"],
            [
                [
                    row.name,
                    row.sizes,
                    f"{row.rota.median * 1e3:.4g}",
                    _describe_share(row, core_peak_gflops),
                    row.fastest_peer,
                    f"{row.lead(row.rota):.2f}",
                    f"{row.lead(row.tuned):.2f}" if row.tuned else "",
                ]
                for row in rows
            ],
        )
        if ratios := [row.lead(row.rota) for row in rows if row.is_float]:
            yield (
                f"On f32, the geometric mean is {statistics.geometric_mean(ratios):.2f}"
                f" and the least {min(ratios):.2f}."
                f" Goal met: {yes_or_no(goals.WORKLOADS.is_met(ratios))}."
            )


def draw_chart(speeds: Sequence[WorkloadSpeed]) -> str:
    """A bar for each workload and number of threads, which starts at the peer's 1."""
    left, top, unit, bar, gap = 130, 50, 220, 10, 8
    rows = [speed for speed in speeds if not speed.is_drawn]
    names = list(dict.fromkeys(row.name for row in rows))
    counts = sorted({row.threads for row in rows})
    colors = ["#1b5e9e", "#e08a1e", "#3a8f4d", "#8e4a9e"]
    pitch = len(counts) * bar + gap
    width = left + round(unit * max(1.5, *(row.lead(row.rota) for row in rows))) + 50
    bottom = top + len(names) * pitch

    def text(x: float, y: float, words: str, style: str = "") -> str:
        return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'

    shapes = [text(10, 18, "The fastest peer's time over Rota's", 'font-size="14"')]
    for place, threads in enumerate(counts):
        fill = f'fill="{colors[place % len(colors)]}"'
        shapes.append(text(left + 80 * place, 38, count_threads(threads), fill))
        for row in (row for row in rows if row.threads == threads):
            y = top + names.index(row.name) * pitch + place * bar
            ratio = row.lead(row.rota)
            shapes += [
                f'<rect x="{left + unit * min(1, ratio):.0f}" y="{y}" {fill}'
                f' width="{max(1, unit * abs(ratio - 1)):.0f}" height="{bar - 1}"/>',
                text(left + unit * max(1, ratio) + 4, y + bar - 2, f"{ratio:.2f}"),
            ]
    for index, name in enumerate(names):
        shapes.append(text(10, top + (index + 0.5) * pitch, name, 'font-size="12"'))
    shapes.append(f'<path d="M{left + unit} {top - 4}V{bottom}" stroke="black"/>')
    shapes.append(text(left + unit - 3, bottom + 12, "1"))
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}"'
            f' height="{bottom + 20}" font-family="sans-serif" font-size="10">',
            '<rect width="100%" height="100%" fill="white"/>',
            *shapes,
            "</svg>\n",
        ]
    )
