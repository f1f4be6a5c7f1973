"""A command that is stopped leaves no process, no output and no temporary file."""

# RUN: rm -rf %t && mkdir %t && cd %t && %python %s %{scale}

import os
import signal
import subprocess
import sys
from pathlib import Path

# A wrapper that ignores the request to stop, around a program that never ends.
PTXAS = """#!/bin/sh
[ "$1" = --list-version ] && echo 8.0 && exit
trap '' INT TERM
sleep 600 &
echo $$ $! > started
wait
"""

for name in ("toolkit/bin", "scratch", "out"):
    Path(name).mkdir(parents=True)
Path("toolkit/bin/ptxas").write_text(PTXAS)
Path("toolkit/bin/ptxas").chmod(0o755)
Path("out/kept.so").write_text("old")
os.mkfifo("started")

for send, request in [(os.killpg, signal.SIGINT), (os.kill, signal.SIGTERM)]:
    rota = subprocess.Popen(
        ["rota", "compile", sys.argv[1], "-t", "sm_80", "-o", "out/kept.so"],
        env=os.environ | {"TMPDIR": "scratch", "CUDA_HOME": "toolkit"},
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A job in the background inherits SIGINT as ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    tools = Path("started").read_text().split()
    send(rota.pid, request)
    error = rota.communicate()[1]

    assert rota.returncode == 1 and "error: stopped while running" in error, error
    assert len(tools) == 2 and not any(Path("/proc", id).exists() for id in tools)
    assert [*Path("scratch").iterdir(), *Path("out").iterdir()] == [Path("out/kept.so")]
    assert Path("out/kept.so").read_text() == "old"

# What the shell started before it became `rota` is not the command's to end.
script = "exec 3> >(cat > log; echo lived > started); exec rota --version"
subprocess.run(["bash", "-c", script], check=True)
assert Path("started").read_text() == "lived\n"
