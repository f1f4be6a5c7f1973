"""The runner is small, and needs only the C library."""

# UNSUPPORTED: sanitizers
# RUN: %python %s

import re
import shutil
import subprocess

runner = shutil.which("rota-runner")
dynamic = subprocess.check_output(["llvm-readelf", "--dynamic", runner], text=True)
needed = set(re.findall(r"Shared library: \[(\w+)", dynamic))
assert {"libc"} <= needed <= {"libc", "libm", "libdl", "libpthread", "ld"}, needed

stripped = subprocess.check_output(["llvm-strip", runner, "-o", "-"])
assert len(stripped) < 5 << 20, len(stripped)
