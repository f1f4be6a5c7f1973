"""The command line of tools/bench."""

import argparse
from fnmatch import fnmatchcase
from pathlib import Path

from benchmark.contenders import PEERS
from benchmark.large import PAYLOADS
from benchmark.relayout.cases import CASES
from benchmark.scaling import SERIES
from benchmark.shapes import Shape
from benchmark.workloads import problems
from benchmark.workloads.speed import FRAMEWORKS

GROUPS = ["static", "dynamic", "random", "relayout", "compile", "scaling", "recheck"]
# The first needs Valgrind, the last three 8 GB of frameworks, and most many minutes.
GROUPS_ON_REQUEST = ["hook", "large", "tuning", "cluster", "sass", "memory"]
GROUPS_ON_REQUEST += ["calls", "workloads", "fresh"]
NAMES = [*CASES, *SERIES, *PAYLOADS, *problems.NAMES, *problems.NETWORKS]


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="tools/bench", description="Times Rota beside its peers."
    )
    add = parser.add_argument_group("what to time").add_argument
    add(
        "--groups",
        nargs="+",
        choices=GROUPS + GROUPS_ON_REQUEST,
        help=f"default: {', '.join(GROUPS)}, unless --shape or --case",
    )
    add(
        "--case",
        nargs="+",
        type=_pattern,
        metavar="PATTERN",
        help=f"picks within the groups: {', '.join(NAMES)}",
    )
    add(
        "--on",
        nargs="+",
        choices=["cpu", "sim"],
        default=["cpu", "sim"],
        help="where relayouts run",
    )
    add("--shape", action="append", type=_shape, default=[], metavar="MxNxK")
    add(
        "--sizes",
        choices=["static", "dynamic", "both"],
        default="both",
        help="how the kernel learns the sizes of random and given shapes",
    )
    add("--seed", type=int, default=0, help="draws the random and the fresh shapes")
    add("--count", type=_positive, default=20, help="of random shapes")
    add("--log-uniform", action="store_true", help="draw more small and thin shapes")

    add = parser.add_argument_group("how to time it").add_argument
    add("--threads", nargs="+", type=_positive, default=[1, 2], metavar="N")
    add("--rounds", type=_positive, help="default: more for shorter calls")
    peers = [*PEERS, *FRAMEWORKS]
    add("--peers", nargs="+", choices=peers, default=peers)
    add("--no-numpy", dest="numpy", action="store_false", help="race only the copy")
    add("--json", action="store_true", help="print JSON, with every sample")
    add("--chart", type=Path, metavar="FILE.svg", help="draw the workloads' ratios")

    add = parser.add_argument_group("how to compile").add_argument
    add("--rota", type=Path, metavar="PATH", help="default: build this checkout's")
    add("-s", dest="schedule", help="passed to rota")
    add(
        "--tune",
        type=_positive,
        metavar="SECONDS",
        help="also race each workload after such a sweep",
    )
    add("-D", dest="knobs", action="append", default=[], metavar="NAME=VALUE")

    add = parser.add_argument_group("for a GPU").add_argument
    add("--bundle", type=Path, metavar="FOLDER", help="pack what a GPU is to measure")
    add("--chip", default="sm_90a", help="the bundle's target (default: sm_90a)")
    add("--reduced", action="store_true", help="with shapes that the simulator can run")
    add(
        "--variant",
        action="append",
        default=[],
        metavar="NAME=VALUE,...",
        help="knobs that race the defaults there",
    )
    add("--show", type=Path, metavar="RESULTS.json", help="print what a GPU measured")

    options = parser.parse_args()
    patterns = options.case or ["*"]
    options.names = [n for n in NAMES if any(fnmatchcase(n, p) for p in patterns)]
    if options.groups is None and options.case:
        options.groups = ["relayout", "scaling", "large"]
        if {*options.names} & {*problems.NAMES, *problems.NETWORKS}:
            options.groups.append("workloads")
    if options.groups is None:
        options.groups = [] if options.shape else GROUPS
    if options.chart and "workloads" not in options.groups:
        parser.error("--chart needs the group 'workloads'")
    return options


def _pattern(text: str) -> str:
    if not any(fnmatchcase(name, text) for name in NAMES):
        raise argparse.ArgumentTypeError(f"'{text}' is none of {', '.join(NAMES)}")
    return text


def _shape(text: str) -> Shape:
    try:
        return Shape.parse(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"'{text}' is not a positive integer")
    return int(text)
