"""Random chains of relayout ops, around a computation, give NumPy's values bit for bit.

Each seed from FIRST up to LAST is one case. Batches of seeds take the modes in turn. After
`combine-layouts`, no foldable op may be left, a second run must change nothing, and a chain
that is followed by its inverse must be gone. A failure says whether the unscheduled payload
fails too; `--mode none` runs only that.
"""

# REQUIRES: cuda
# RUN: %python %s 0 40

import argparse
import itertools
import sys
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

from Inputs.builder import join
from Inputs.case import Case
from Inputs.checks import MODES, CaseError, check_folding, check_values

# Cases share a payload, since starting `rota` costs more than a small case.
BATCH = 8
TURNS = ["combine", "cpu", "gpu", "result", "stream"]


def find_error(cases, mode, keep=None):
    with nullcontext(keep) if keep else TemporaryDirectory() as folder:
        try:
            check_values(cases, mode, Path(folder))
            if mode == "combine":
                check_folding(cases, Path(folder))
        except CaseError as error:
            return error
    return None


def report(cases, mode, keep):
    """Prints why `cases` fail, one by one if they also fail so. Returns whether they do."""
    if not (error := find_error(cases, mode, keep)):
        return False
    if keep or len(cases) == 1 or not sum(report([c], mode, None) for c in cases):
        too = (
            " (and unscheduled)" if mode != "none" and find_error(cases, "none") else ""
        )
        print(f"seed {join(case.seed for case in cases)}, mode {mode}{too}: {error}")
        seeds = f"{cases[0].seed} {cases[-1].seed + 1}"
        print(f"For its files, give: {seeds} --mode {mode} --keep FOLDER", flush=True)
    return True


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("first", type=int, metavar="FIRST")
    add("last", type=int, metavar="LAST")
    add("--mode", choices=MODES, help="use it for every batch")
    add("--length", type=int, help="make each case one chain of so many ops")
    add("--dynamic", action=argparse.BooleanOptionalAction, help="default: some cases")
    add(
        "--keep",
        type=Path,
        metavar="FOLDER",
        help="for the last batch's files and commands",
    )
    return parser.parse_args()


def main():
    options = parse_options()
    seeds = range(options.first, options.last)
    failures = 0
    for number, batch in itertools.groupby(seeds, lambda seed: seed // BATCH):
        if options.keep:
            options.keep.mkdir(parents=True, exist_ok=True)
            (options.keep / "commands.sh").write_text('cd "$(dirname "$0")"\n')
        mode = options.mode or TURNS[number % len(TURNS)]
        kind = mode == "gpu", options.length, options.dynamic
        cases = [Case(seed, *kind) for seed in batch]
        failures += report(cases, mode, options.keep)
    print(f"{len(seeds)} cases; {failures} batches failed")
    return failures > 0


if __name__ == "__main__":
    sys.exit(main())
