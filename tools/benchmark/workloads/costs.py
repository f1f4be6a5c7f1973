"""What `auto` takes beside the time of a call."""

from benchmark import goals
from benchmark.cases import workload
from benchmark.compiler import Compiler, Latency
from benchmark.large_payloads import write_layers
from benchmark.usage import measure_usage
from benchmark.workloads.problems import resize


def measure_compile_times(compiler: Compiler) -> list[Latency]:
    layers = compiler.folder / "100_kernels.mlir"
    layers.write_text("".join(write_layers(100)))
    return [
        compiler.measure("compile", workload("feed_forward"), goals.BLOCK_SECONDS),
        compiler.measure("compile", layers, goals.HUNDRED_KERNELS_SECONDS, runs=1),
    ]


def measure_attention_memory(compiler: Compiler) -> dict[int, float]:
    """The megabytes of `rota run`, compiler and operands included, by the length."""
    return {
        length: measure_usage(
            compiler, "run", resize("attention", {1024: length}, compiler.folder)
        ).megabytes
        for length in (1024, 10240)
    }
