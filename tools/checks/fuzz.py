"""`tools/dev fuzz`: runs fuzzers in turn, each for a share of CPU time."""

import argparse
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build-fuzz"
FUZZERS = ["expression", "launch", "npy", "ptx"]
FLAGS = [
    "-dict=dictionary",
    "-max_len=4096",
    "-timeout=30",
    "-rss_limit_mb=1024",
    "-malloc_limit_mb=256",
    "-print_final_stats=1",
]


def read_cpu_seconds(process: subprocess.Popen[bytes]) -> float:
    fields = Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()
    user, system = map(int, fields[11:13])
    return (user + system) / os.sysconf("SC_CLK_TCK")


def wait_for(process: subprocess.Popen[bytes], seconds: float) -> float:
    """Returns the CPU time used. libFuzzer's own limit is on the wall's clock."""
    used = 0.0
    while used < seconds:
        try:
            process.wait(timeout=1)
            return used
        except subprocess.TimeoutExpired:
            used = read_cpu_seconds(process)
    process.send_signal(signal.SIGUSR1)
    process.wait()
    return used


def find_last(pattern: str, log: str) -> int:
    return int(["0", *re.findall(pattern, log)][-1])


def fuzz(name: str, seconds: float) -> bool:
    folder = BUILD / "runs" / name
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    seeds = ROOT / "test/Fuzz/Inputs/seeds.py"
    subprocess.run([sys.executable, seeds, name, folder], check=True)

    program = BUILD / "test/Fuzz" / f"fuzz-{name}"
    with (folder / "log").open("wb") as output:
        process = subprocess.Popen(
            [program, *FLAGS, "corpus", "seeds"],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stderr=output,
        )
        used = wait_for(process, seconds)

    log = (folder / "log").read_text(errors="replace")
    runs = find_last(r"number_of_executed_units: (\d+)", log)
    edges = find_last(r" cov: (\d+)", log)
    print(f"{name}: {runs:,} inputs in {used:.0f} s of CPU time cover {edges:,} edges")
    if process.returncode != 0:
        print(re.split(r"^#\d+\t.*\n", log, flags=re.MULTILINE)[-1])
        print(f"{name}: failed; the log and the input are in {folder}")
    return process.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(prog="tools/dev fuzz")
    parser.add_argument("fuzzers", nargs="*", metavar="|".join(FUZZERS))
    parser.add_argument(
        "--seconds", type=float, default=600, help="CPU time for each (default: 600)"
    )
    options = parser.parse_args()
    for name in set(options.fuzzers) - set(FUZZERS):
        parser.error(f"there is no fuzzer '{name}'; choose from {', '.join(FUZZERS)}")
    passes = [fuzz(name, options.seconds) for name in options.fuzzers or FUZZERS]
    return 0 if all(passes) else 1


if __name__ == "__main__":
    sys.exit(main())
