"""The tables on what whole commands cost."""

from collections.abc import Iterator

from benchmark import goals
from benchmark.markdown import table, yes_or_no
from benchmark.results import Results
from benchmark.tuning import Tuning


def cost_sections(results: Results) -> Iterator[str]:
    if results.hook_costs:
        yield "### The hook and the guards, in millions of instructions"
        yield _hook_table(results)
    if results.rechecks:
        yield "### Checks, in CPU seconds"
        yield _recheck_table(results)
    if results.growths:
        yield "### Large payloads, in CPU seconds and MB"
        yield _growth_table(results)
    if results.tuning:
        yield "### Tuning"
        yield _tuning_table(results.tuning)
    if results.package:
        yield "### The Python package"
        rows = [[name, f"{value:.1f}"] for name, value in results.package.items()]
        yield table(["Figure", "Measured"], rows)


def _hook_table(results: Results) -> str:
    body = [
        [
            cost.workload,
            f"{cost.instructions / 1e6:.1f}",
            f"{cost.hook_instructions / 1e6:.1f}",
            f"{cost.added:.1%}",
            f"under {goals.HOOK_ADDS:.0%}",
            yes_or_no(cost.added < goals.HOOK_ADDS),
        ]
        for cost in results.hook_costs
    ]
    return table(["Workload", "Apply", "Hook", "Added", "Goal", "Met"], body)


def _recheck_table(results: Results) -> str:
    body = [
        [
            recheck.workload,
            f"{recheck.run_seconds:.2f}",
            f"{recheck.first_seconds:.2f}",
            f"{recheck.again_seconds:.2f}",
            f"{recheck.ratio:.1f}",
        ]
        for recheck in results.rechecks
    ]
    return table(["Workload", "Run", "First check", "Second", "Second over run"], body)


def _growth_table(results: Results) -> str:
    body = [
        [
            growth.payload,
            growth.command,
            f"{growth.tenth.cpu_seconds:.1f}",
            f"{growth.whole.cpu_seconds:.1f}",
            f"{growth.factor:.1f}",
            f"{growth.tenth.megabytes:.0f}",
            f"{growth.whole.megabytes:.0f}",
        ]
        for growth in results.growths
    ]
    header = ["Payload", "Command", "A tenth", "Whole", "Growth", "MB, a tenth", "MB"]
    return table(header, body)


def _tuning_table(tuning: Tuning) -> str:
    rate = tuning.verified / tuning.verified_seconds
    space = f"{tuning.points} points ({tuning.distinct_points} distinct)"
    body = [
        [
            f"Verified candidates a second, of {tuning.verified}",
            f"{rate:.2f}",
            f"at least {goals.CANDIDATES_A_SECOND}",
        ]
    ]
    body += [
        [
            f"`{strategy}` over the best of {space}, in {tuning.budget} trials",
            f"{ratio:.3f}",
            f"at most {goals.MODEL_OVER_BEST}" if strategy == "model" else "",
        ]
        for strategy, ratio in tuning.shortfalls.items()
    ]
    for trials in (1000, 5000, 10_000):
        nearest = min(tuning.megabytes, key=lambda done: abs(done - trials))
        body.append(
            [f"MB after {nearest} trials", f"{tuning.megabytes[nearest]:.1f}", "flat"]
        )
    body.append(["Distinct programs among those", str(tuning.long_verified), ""])
    return table(["Figure", "Measured", "Goal"], body)
