"""Runs `rota check -s none` on each public function, and expects its diagnostics.

Usage: diagnose_each PAYLOAD [OPTION OF `rota check`]...

A comment `// ERROR: TEXT` or `// NOTE: TEXT` expects a diagnostic that starts with
TEXT at the next line of code. A function with no such comment must pass.
"""

import re
import subprocess
import sys
from pathlib import Path

expected = {}
waiting = []
for number, line in enumerate(Path(sys.argv[1]).read_text().splitlines(), 1):
    if function := re.match(r"func\.func @(\w+)", line):
        patterns = expected[function[1]] = []
    if comment := re.match(r"\s*// (ERROR|NOTE): (.*)", line):
        waiting.append(f"{comment[1].lower()}: {comment[2]}")
    elif waiting:
        patterns += [rf":{number}:\d+: {re.escape(text)}" for text in waiting]
        waiting = []

assert expected
failures = []
for name, patterns in expected.items():
    command = ["rota", "check", *sys.argv[1:], "-s", "none", "--function", name]
    run = subprocess.run(command, text=True, capture_output=True)
    missing = [pattern for pattern in patterns if not re.search(pattern, run.stderr)]
    if missing or run.returncode != bool(patterns):
        failures.append(f"@{name} lacks {missing}:\n{run.stderr}")
assert not failures, "\n".join(failures)
