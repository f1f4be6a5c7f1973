"""Builds, compiles, races and reports."""

import shlex
import subprocess
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmark import BUILD, ROOT, BenchmarkError, cases, hook, large, recheck, report
from benchmark.compiler import Compiler
from benchmark.contenders import PEERS
from benchmark.gpu.bundle import pack_everything
from benchmark.gpu.report import describe_results
from benchmark.gpu.sass import measure_main_loops
from benchmark.machine import describe_processor
from benchmark.operands import Operands
from benchmark.options import parse_options
from benchmark.package import measure_calls, measure_cluster
from benchmark.race import measure_peak, race
from benchmark.relayout.cases import CASES
from benchmark.relayout.speed import measure_speed
from benchmark.relayout.traffic import measure_traffic
from benchmark.results import Results, Row
from benchmark.scaling import SERIES, measure_compiles, measure_scaling
from benchmark.shapes import draw_shapes
from benchmark.tuning import REPLAY, measure_tuning
from benchmark.workloads import costs
from benchmark.workloads.report import draw_chart
from benchmark.workloads.speed import measure_workloads

WORKER = BUILD / "bin/rota-bench-worker"


def select_cases(options: Namespace, folder: Path) -> Iterator[cases.Case]:
    if "static" in options.groups:
        yield from cases.static_cases()
    if "dynamic" in options.groups:
        yield cases.dynamic_case()
    if "random" in options.groups:
        drawn = draw_shapes(
            options.count, options.seed, log_uniform=options.log_uniform
        )
        for shape in drawn:
            yield cases.shape_case("random", shape, options.sizes, folder)
    for shape in options.shape:
        yield cases.shape_case("given", shape, options.sizes, folder)


def prepare_compiler(options: Namespace, folder: Path) -> Compiler:
    """Builds first, so that no figure comes from a stale binary."""
    targets = [WORKER.name] if options.rota else [WORKER.name, "rota", "rota-opt"]
    if "tuning" in options.groups:
        targets.append(REPLAY.name)
    if {"calls", "cluster"} & {*options.groups}:
        targets.append("RotaInstalled")
    if options.bundle and not options.rota:
        targets.append("rota-runner")
    subprocess.run(
        [ROOT / "tools/dev", "build", *targets], stdout=sys.stderr, check=True
    )
    passed_on = ["-s", options.schedule] if options.schedule else []
    for knob in options.knobs:
        passed_on += ["-D", knob]
    return Compiler((options.rota or BUILD / "bin/rota").absolute(), passed_on, folder)


def time_case(
    case: cases.Case, compiler: Compiler, options: Namespace
) -> Iterator[Row]:
    peers = [peer for name in PEERS if name in options.peers for peer in PEERS[name]()]
    kernels = {group: compiler.compile(path) for group, path in case.payloads.items()}
    contenders = [*kernels.values(), *peers]
    for threads in options.threads:
        with closing(Operands(case.shape)) as operands:
            timings = race(WORKER, contenders, operands, threads, options.rounds)
        peer_timings = {peer.name: timings[peer] for peer in peers}
        for group, kernel in kernels.items():
            row = Row(
                group, case.name, case.shape, threads, timings[kernel], peer_timings
            )
            print(
                f"{case.shape} on {threads}, {kernel.name}: {row.ratio:.3f}",
                file=sys.stderr,
            )
            yield row


def run(options: Namespace, folder: Path) -> Results:
    compiler = prepare_compiler(options, folder)
    command = shlex.join(["tools/bench", *sys.argv[1:]])
    results = Results(describe_processor(), measure_peak(WORKER) / 1e9, command)
    for case in select_cases(options, folder):
        results.rows += time_case(case, compiler, options)
    if {"workloads", "fresh"} & {*options.groups}:
        results.workloads += measure_workloads(compiler, WORKER, options)
    if "relayout" in options.groups:
        for relayout in (CASES[name] for name in options.names if name in CASES):
            if "cpu" in options.on:
                results.relayouts += measure_speed(relayout, compiler, WORKER, options)
            if "sim" in options.on:
                results.traffics.append(measure_traffic(relayout, compiler))
    if "compile" in options.groups:
        results.latencies = compiler.measure_latencies()
        results.latencies += costs.measure_compile_times(compiler)
    if "memory" in options.groups:
        results.attention_megabytes = costs.measure_attention_memory(compiler)
    if "scaling" in options.groups:
        names = [name for name in options.names if name in SERIES]
        results.scalings = [measure_scaling(name, compiler) for name in names]
        results.latencies += measure_compiles(names, compiler)
    if "hook" in options.groups:
        results.hook_costs = [hook.measure_hook(n, compiler) for n in hook.WORKLOADS]
    if "recheck" in options.groups:
        for name in recheck.WORKLOADS:
            results.rechecks.append(recheck.measure_recheck(name, compiler))
    if "large" in options.groups:
        for name in (name for name in options.names if name in large.PAYLOADS):
            results.growths += large.measure_growth(name, compiler)
    if "sass" in options.groups:
        results.main_loops = measure_main_loops(compiler)
    if "tuning" in options.groups:
        results.tuning = measure_tuning(compiler)
    if "calls" in options.groups:
        results.package |= measure_calls(folder)
    if "cluster" in options.groups:
        results.package |= measure_cluster(folder)
    return results


def main() -> int:
    options = parse_options()
    try:
        if options.show:
            print(describe_results(options.show))
            return 0
        with TemporaryDirectory(prefix="rota-bench-") as folder:
            if options.bundle:
                pack_everything(prepare_compiler(options, Path(folder)), options)
                return 0
            results = run(options, Path(folder))
    except (BenchmarkError, OSError, subprocess.CalledProcessError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 1
    if options.chart:
        options.chart.write_text(draw_chart(results.workloads))
    print(report.to_json(results) if options.json else report.to_markdown(results))
    return 0


if __name__ == "__main__":
    sys.exit(main())
