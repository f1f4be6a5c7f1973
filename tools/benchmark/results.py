"""What a run measured, and the figures that follow from it."""

from collections import defaultdict
from dataclasses import dataclass, field

from benchmark.cases import Group
from benchmark.compiler import Latency
from benchmark.gpu.sass import MainLoop
from benchmark.hook import HookCost
from benchmark.large import Growth
from benchmark.race import Timing
from benchmark.recheck import Recheck
from benchmark.relayout.speed import Speed
from benchmark.relayout.traffic import Traffic
from benchmark.scaling import Scaling
from benchmark.shapes import Shape
from benchmark.tuning import Tuning
from benchmark.workloads.speed import WorkloadSpeed


@dataclass(frozen=True)
class Row:
    group: Group
    name: str
    shape: Shape
    threads: int
    rota: Timing
    peers: dict[str, Timing]

    @property
    def ratio(self) -> float:
        """The best peer's time over Rota's: above 1, Rota is faster."""
        return min(peer.relative_to(self.rota) for peer in self.peers.values())

    def gflops(self, timing: Timing) -> float:
        return self.shape.flops / timing.median / 1e9


@dataclass
class Results:
    processor: str
    core_peak_gflops: float
    command: str
    rows: list[Row] = field(default_factory=list)
    workloads: list[WorkloadSpeed] = field(default_factory=list)
    attention_megabytes: dict[int, float] = field(default_factory=dict)
    relayouts: list[Speed] = field(default_factory=list)
    traffics: list[Traffic] = field(default_factory=list)
    latencies: list[Latency] = field(default_factory=list)
    scalings: list[Scaling] = field(default_factory=list)
    hook_costs: list[HookCost] = field(default_factory=list)
    rechecks: list[Recheck] = field(default_factory=list)
    growths: list[Growth] = field(default_factory=list)
    main_loops: list[MainLoop] = field(default_factory=list)
    tuning: Tuning | None = None
    package: dict[str, float] = field(default_factory=dict)

    def tables(self) -> dict[tuple[Group, int], list[Row]]:
        """The rows of each group and number of threads."""
        tables = defaultdict(list)
        for row in self.rows:
            tables[row.group, row.threads].append(row)
        return tables

    def share_of_peak(self, row: Row) -> float:
        return row.gflops(row.rota) / (self.core_peak_gflops * row.threads)

    def peer_descriptions(self) -> list[str]:
        timings = [timing for row in self.rows for timing in row.peers.values()]
        timings += [speed.numpy for speed in self.relayouts if speed.numpy]
        timings += [t for speed in self.workloads for t in speed.peers.values()]
        return sorted({timing.description for timing in timings})
