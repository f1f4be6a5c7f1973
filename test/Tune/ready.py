# Each ready sweep runs.

# REQUIRES: cuda
# RUN: %python %s %t %{root}/transform-scripts/sweeps

import re
import sys
from pathlib import Path

from sweeps import enter, read_trials, tune

sweeps = Path(sys.argv[2])
assert len(list(sweeps.glob("*.yaml"))) >= 3
for sweep in sweeps.glob("*.yaml"):
    enter(sweep.stem)
    for payload in sweeps.glob("*.mlir"):
        Path(payload.name).write_text(
            re.sub(r"\d+x\d+x", "128x128x", payload.read_text())
        )
    tune(re.sub(r"trials: \d+", "trials: 2", sweep.read_text()))
    assert any(
        trial["status"] in ("measured", "slow", "verified") for trial in read_trials()
    )
