# RUN: %python %s %t
"""The types and layouts of mma and wgmma that the corpus lacks, as CuTe reads them."""

import re

import numpy as np
from launches import CORPUS, Output, expect_success, launch

PTX = (CORPUS.parent / "cute.ptx").read_text()
entries = re.findall(r"\.entry (\w+_(\d+)x(\d+)x(\d+))", PTX)
assert len(entries) == 14
random = np.random.default_rng(0)
for entry, *sizes in entries:
    m, n, k = map(int, sizes)
    given = random.integers(-3, 4, (m + n, k)).astype(np.float32)
    arguments = [given, Output(given[:m] @ given[m:].T)]
    threads = 128 if entry.startswith("wgmma") else 32
    expect_success(launch(PTX, arguments, "--strict", entry=entry, threads=threads))
