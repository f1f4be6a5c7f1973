# RUN: %python %s %t
"""Triton's producer and consumer warpgroups, with tensor maps made on the device."""

import re

import numpy as np
from launches import CORPUS, Output, expect_failure, expect_success, launch

PTX = (CORPUS.parent / "specialized.ptx").read_text()
a, b = np.random.default_rng(0).integers(-2, 3, (2, 128, 400)).astype(np.float16)


def simulate(ptx):
    arguments = [a, b, Output(a @ b.T), 400, np.zeros(512, np.uint8), None]
    return launch(
        ptx, arguments, entry="specialized", threads=384, dynamic_shared_bytes=131544
    )


expect_success(simulate(PTX))
# The consumers never hand a buffer back.
expect_failure(simulate(re.sub(r".*mbarrier\.arrive\.shared.*", "", PTX)), "[deadlock]")
