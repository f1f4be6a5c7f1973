"""The share of `rota apply` that goes to the step hook and its interceptors.

No run can do without the hook, since it resolves the knobs. So Callgrind counts
instructions: those of the calls into the hook, less those of the steps that it runs.
"""

import re
import shutil
import subprocess
from collections import Counter
from dataclasses import dataclass

from benchmark import BenchmarkError
from benchmark.cases import workload
from benchmark.compiler import Compiler

WORKLOADS = ("matmul_64", "matmul_ragged", "matmul_dynamic")

# Each outer function surrounds its inner one with work that stock does not do.
LAYERS = (
    ("rota::Schedule::apply", "mlir::transform::applyTransforms"),
    ("rota::StepHook::applyHooked", "rota::ScheduleRun::applyStep"),
)


@dataclass(frozen=True)
class HookCost:
    workload: str
    instructions: int
    hook_instructions: int

    @property
    def added(self) -> float:
        """As a share of all other instructions."""
        return self.hook_instructions / (self.instructions - self.hook_instructions)


def count_calls(profile: str) -> Counter[str]:
    """The instructions in all calls of each function, with those of its callees."""
    counts = Counter[str]()
    for name, count in re.findall(r"^cfn=(.*)\ncalls=.*\n\S+ (\d+)", profile, re.M):
        counts[name.partition("(")[0]] += int(count)
    return counts


def measure_hook(name: str, compiler: Compiler) -> HookCost:
    if not shutil.which("valgrind"):
        raise BenchmarkError("the group 'hook' needs valgrind")
    counter = ["valgrind", "-q", "--tool=callgrind", "--compress-strings=no"]
    counter.append(f"--callgrind-out-file={compiler.folder}/{name}.%p.calls")
    command = [str(compiler.rota), "apply", str(workload(name)), "-s", "cpu/matmul"]
    subprocess.run([*counter, *command], stdout=subprocess.DEVNULL, check=True)

    # The child's profile includes what its parent did before the fork.
    files = compiler.folder.glob(f"{name}.*.calls")
    profile = max((file.read_text() for file in files), key=len)
    calls = count_calls(profile)
    if missing := [f for layer in LAYERS for f in layer if f not in calls]:
        raise BenchmarkError(f"the profile has no call of {missing[0]}")
    (total,) = re.findall(r"^totals: (\d+)", profile, re.M)
    hook = sum(calls[outer] - calls[inner] for outer, inner in LAYERS)
    return HookCost(name, int(total), hook)
