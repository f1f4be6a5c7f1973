"""`rota bench` says when other work has taken its core."""

# REQUIRES: schedstat
# RUN: %python %s %{add}

import json
import os
import subprocess
import sys

os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
command = ["rota", "bench", sys.argv[1], "--json", "--min-time", "0.1"]
with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as rival:
    try:
        bench = subprocess.run(command, check=True, capture_output=True, text=True)
    finally:
        rival.kill()

assert "warning: the kernel had to wait for cores" in bench.stderr, bench.stderr
assert json.loads(bench.stdout)["contended"]
