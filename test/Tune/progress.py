# On a terminal, the progress is one line that is drawn over.

# RUN: %python %s %t

import os
import pty
import re
import subprocess
from contextlib import suppress
from pathlib import Path

from sweeps import TUNE, enter

enter("progress")
Path("sweep.yaml").write_text(
    "payloads: matmul.mlir\nschedule: tiles.mlir\nknobs: {rows: [1, 2]}"
)
screen, terminal = pty.openpty()
with subprocess.Popen(TUNE, stderr=terminal, stdout=terminal):
    os.close(terminal)
    shown = b""
    with suppress(OSError):
        while True:
            shown += os.read(screen, 4096)

assert re.search(
    rb"\r  \[#{5}\.{5}\] 1/2 trials, best [\d.]+ .s .*, \d+ s left\x1b\[K", shown
), shown
