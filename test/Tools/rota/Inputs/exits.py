"""Usage: exits.py STATUS COMMAND...

Fails unless the command exits with that status. `not` accepts any but zero.
"""

import subprocess
import sys

expected, *command = sys.argv[1:]
status = subprocess.run(command, check=False, stderr=subprocess.STDOUT).returncode
if status != int(expected):
    sys.exit(f"expected exit status {expected}, got {status}")
