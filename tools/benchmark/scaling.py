"""Times the rewrites on a small payload and on one ten times as large."""

import re
import statistics
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from pathlib import Path

from benchmark import BenchmarkError
from benchmark.cases import workload

RUNS = 9
THREADS = "{mapping = [#gpu.thread<x>]}"


@dataclass(frozen=True)
class Series:
    title: str
    option: str
    sizes: tuple[int, int]
    write_payload: Callable[[int], str]


@dataclass(frozen=True)
class Scaling:
    title: str
    sizes: tuple[int, int]
    seconds: list[float]


def _write_nests(loops: int) -> str:
    """Copies of forall_matmul's nest of four loops, each adding to the last."""
    head, nest, tail = re.split(
        r"(?=  %out =|  return)", workload("forall_matmul").read_text()
    )
    names = ["%init", *(f"%out{number}" for number in range(loops // 4))]
    nests = [
        nest.replace("%out", after).replace("%init", before)
        for before, after in pairwise(names)
    ]
    return head + "".join(nests) + tail.replace("%out", names[-1])


def _write_chain(tiles: tuple[int, int], mapping: str, loops: int) -> str:
    """Foralls that each read the one before, with the two tile sizes in turn."""
    whole = "tensor<24xf32>"
    lines = [f"func.func @chain(%v0: {whole}) -> {whole} {{"]
    for number in range(loops):
        size = tiles[number % 2]
        tile, at = f"tensor<{size}xf32>", f"[%i] [{size}] [1]"
        lines.append(f"""\
%e{number} = tensor.empty() : {whole}
%v{number + 1} = scf.forall (%i) = (0) to (24) step ({size})
    shared_outs(%d = %e{number}) -> ({whole}) {{
  %in = tensor.extract_slice %v{number}{at} : {whole} to {tile}
  %own = tensor.extract_slice %d{at} : {whole} to {tile}
  %tile = linalg.negf ins(%in : {tile}) outs(%own : {tile}) -> {tile}
  scf.forall.in_parallel {{
    tensor.parallel_insert_slice %tile into %d{at} : {tile} into {whole}
  }}
}} {mapping}""")
    return "\n".join([*lines, f"return %v{loops} : {whole} }}"])


def _fusion(title: str, write_payload: Callable[[int], str]) -> Series:
    return Series(
        f"`fuse-and-hoist`, {title}",
        "--rota-fuse-and-hoist",
        (100, 1000),
        write_payload,
    )


SERIES = [
    _fusion("matmul nests", _write_nests),
    _fusion("a paired chain", partial(_write_chain, (4, 4), THREADS)),
    _fusion("a collective chain", partial(_write_chain, (4, 3), THREADS)),
    _fusion("a recomputed chain", partial(_write_chain, (4, 3), "")),
]


def _time_pass(rota_opt: Path, option: str, payload: str) -> float:
    """The pass alone, without parsing, verifying and printing."""
    options = [option, "--mlir-timing", "--verify-each=0", "--mlir-disable-threading"]
    run = subprocess.run(
        [rota_opt, *options], input=payload, text=True, capture_output=True
    )
    seconds = re.search(r"([\d.]+) \(.*\w+Pass$", run.stderr, re.MULTILINE)
    if run.returncode != 0 or not seconds:
        raise BenchmarkError(f"rota-opt {option} failed: {run.stderr}")
    return float(seconds[1])


def measure_scaling(rota_opt: Path) -> list[Scaling]:
    return [
        Scaling(
            series.title,
            series.sizes,
            [
                statistics.median(
                    _time_pass(rota_opt, series.option, payload) for _ in range(RUNS)
                )
                for payload in map(series.write_payload, series.sizes)
            ],
        )
        for series in SERIES
    ]
