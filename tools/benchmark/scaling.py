"""Times the rewrites on payloads of growing size."""

import re
import statistics
import subprocess
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from pathlib import Path

from benchmark import BenchmarkError, goals
from benchmark.cases import workload
from benchmark.compiler import Compiler, Latency
from benchmark.relayout import chains

RUNS = 9
THREADS = "{mapping = [#gpu.thread<x>]}"


@dataclass(frozen=True)
class Scaling:
    title: str
    # They include a tenth of the last.
    sizes: tuple[int, ...]
    seconds: list[float]

    @property
    def growth(self) -> float:
        """The time for the last size over that for a tenth of it."""
        return self.seconds[-1] / self.seconds[self.sizes.index(self.sizes[-1] // 10)]


@dataclass(frozen=True)
class Series:
    title: str
    sizes: tuple[int, ...]
    write_payload: Callable[[int], str]
    time: Callable[[Compiler, Path], float]
    # The size at which all of `rota compile` has a goal.
    compiled_size: int | None = None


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


def _time_pass(rota_opt: Path, option: str, payload: Path) -> float:
    """The pass alone, without parsing, verifying and printing."""
    options = [option, "--mlir-timing", "--verify-each=0", "--mlir-disable-threading"]
    run = subprocess.run([rota_opt, payload, *options], text=True, capture_output=True)
    seconds = re.search(r"([\d.]+) \(.*\w+Pass$", run.stderr, re.MULTILINE)
    if run.returncode != 0 or not seconds:
        raise BenchmarkError(f"rota-opt {option} failed: {run.stderr}")
    return float(seconds[1])


def _time_fusion(compiler: Compiler, payload: Path) -> float:
    rota_opt = compiler.rota.with_name("rota-opt")
    return statistics.median(
        _time_pass(rota_opt, "--rota-fuse-and-hoist", payload) for _ in range(RUNS)
    )


def _time_combining(compiler: Compiler, payload: Path) -> float:
    return replace(compiler, options=["-s", "combine-layouts"]).time("apply", payload)


def _fusion(title: str, write_payload: Callable[[int], str]) -> Series:
    return Series(
        f"`fuse-and-hoist`, {title}", (100, 1000), write_payload, _time_fusion
    )


def _combining(title: str, steps: list[chains.Step]) -> Series:
    return Series(
        f"`rota apply -s combine-layouts`, {title}",
        (10, 50, 100, 500),
        partial(chains.write_chain, steps),
        _time_combining,
        compiled_size=50,
    )


SERIES = {
    "nests": _fusion("matmul nests", _write_nests),
    "paired": _fusion("a paired chain", partial(_write_chain, (4, 4), THREADS)),
    "collective": _fusion("a collective chain", partial(_write_chain, (4, 3), THREADS)),
    "recomputed": _fusion("a recomputed chain", partial(_write_chain, (4, 3), "")),
    "shifts": _combining("shifts", chains.SHIFTS),
    "shuffles": _combining("shuffles", chains.SHUFFLES),
}


def _write(name: str, size: int, folder: Path) -> Path:
    path = folder / f"{name}_{size}.mlir"
    path.write_text(SERIES[name].write_payload(size))
    return path


def measure_scaling(name: str, compiler: Compiler) -> Scaling:
    series = SERIES[name]
    payloads = (_write(name, size, compiler.folder) for size in series.sizes)
    seconds = [series.time(compiler, payload) for payload in payloads]
    return Scaling(series.title, series.sizes, seconds)


def measure_compiles(names: list[str], compiler: Compiler) -> list[Latency]:
    return [
        compiler.measure(
            "compile", _write(name, size, compiler.folder), goals.COMPILE_SECONDS
        )
        for name in names
        if (size := SERIES[name].compiled_size)
    ]
