"""The tables on what whole commands cost."""

from collections.abc import Iterator

from benchmark import goals
from benchmark.markdown import table, yes_or_no
from benchmark.results import Results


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
