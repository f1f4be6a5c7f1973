"""Random nests of foralls and serial loops keep their values under `fuse-and-hoist`.

Usage: random-nests.py FIRST LAST

Each seed from FIRST up to LAST is one nest. It must compute the same before and after, with no
race; a second run of the schedule must change nothing; and a nest with no obstacle must
become one forall. Of every three batches of seeds, one runs in the GPU simulator.
"""

# REQUIRES: cuda
# RUN: %python %s 0 20

import itertools
import re
import subprocess
import sys

from Inputs.builder import join
from Inputs.function import function
from Inputs.nest import Nest

# Nests share a payload, since starting `rota` costs more than a small nest.
BATCH = 10
PATIENCE_SECONDS = 60
SCHEDULE = ["-s", "fuse-and-hoist", "-D", "max_recompute=0"]
SEVERAL_TILES = {"several results", "several inserts"}


class NestError(Exception):
    pass


def on_gpu(seed):
    return seed // BATCH % 3 == 0


def rota(command, text, *options):
    arguments = ["rota", command, "-", *SCHEDULE, *options]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(arguments, text=True, **pipes) as run:
        try:
            output, errors = run.communicate(text, timeout=PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            # Interrupted, `rota` names the step that is stuck.
            run.terminate()
            output, errors = run.communicate()
    if run.returncode != 0 or "warning" in errors:
        raise NestError(f"`{' '.join(arguments)}` says:\n{errors}")
    return output


def op_names(text):
    """The text itself will not do, since the parser simplifies affine maps."""
    return re.findall(r"^ *(?:%.*? = )?([a-z]+\.[\w.]+)", text, re.MULTILINE)


def loops_around_foralls(text):
    """For each forall, the names of the loops around it."""
    around = []
    for line in text.splitlines():
        indent = len(line) - len(line.lstrip())
        if loop := re.search(r"scf\.(forall|for) ", line):
            if loop[1] == "forall":
                yield [name for depth, name in around if depth < indent]
            around.append((indent, loop[1]))
        elif line.lstrip().startswith("}"):
            around = [(depth, name) for depth, name in around if depth < indent]


def is_one_forall(nest, module):
    text = re.search(rf"@nest{nest.seed}\(.*?\n  }}\n", module, re.DOTALL)[0]
    before = list(loops_around_foralls(function("before", [nest])))
    after = list(loops_around_foralls(text))
    # A lone block loop that writes one slice must also end with one loop of threads.
    lone = [loops for loops in before if "forall" not in loops] == [[]]
    traits = nest.b.traits
    if lone and "thread in block" in traits and not traits & SEVERAL_TILES:
        return after == [[], ["forall"]]
    # A loop that never runs may be gone.
    return [loops for loops in after if "forall" not in loops] in ([], [[]])


def test(nests):
    gpu = on_gpu(nests[0].seed)
    target = ["-t", "sm_80"] if gpu else ["--threads=2"]
    device = ["--device=sim"] if gpu else []
    rota("check", function("nests", nests), *target, *device)
    apart = "".join(function(f"nest{nest.seed}", [nest]) for nest in nests)
    once = rota("apply", apart, *target)
    if op_names(rota("apply", once, *target)) != op_names(once):
        raise NestError("a second run of the schedule changes the IR")
    for nest in nests:
        if nest.legal and not is_one_forall(nest, once):
            raise NestError(f"@nest{nest.seed} does not become one forall")


def report(nests):
    """Prints why `nests` fail, one by one if they also fail so. Returns whether they do."""
    try:
        test(nests)
    except NestError as error:
        if len(nests) == 1 or not sum(report([nest]) for nest in nests):
            seeds = join(nest.seed for nest in nests)
            print(f"{function('nests', nests)}\nseed {seeds}: {error}", flush=True)
        return True
    return False


def main():
    seeds = range(int(sys.argv[1]), int(sys.argv[2]))
    legal = failures = 0
    for _, batch in itertools.groupby(seeds, lambda seed: seed // BATCH):
        nests = [Nest(seed, on_gpu(seed)) for seed in batch]
        legal += sum(nest.legal for nest in nests)
        failures += report(nests)
    print(f"{len(seeds)} nests, {legal} with no obstacle; {failures} batches failed")
    return failures > 0


if __name__ == "__main__":
    sys.exit(main())
