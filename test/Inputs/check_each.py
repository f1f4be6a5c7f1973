"""Runs `rota check` on each public function of a payload.

Usage: check_each PAYLOAD [OPTION OF `rota check`]...
"""

import re
import subprocess
import sys
from pathlib import Path

names = re.findall(r"^func\.func @(\w+)", Path(sys.argv[1]).read_text(), re.MULTILINE)
assert names
for name in names:
    command = ["rota", "check", *sys.argv[1:], "--function", name]
    run = subprocess.run(command, text=True, capture_output=True)
    assert run.returncode == 0, f"@{name}: {run.stderr}"
