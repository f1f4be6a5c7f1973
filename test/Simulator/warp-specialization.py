# RUN: %python %s %t
"""Other compilers' producer and consumer warpgroups. Triton makes its maps on the device."""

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

# CUTLASS's pipeline, which multicasts B and arrives at the other block's mbarriers.
CLUSTER = (CORPUS.parent / "cluster.ptx").read_text()


def describe(matrix, rows):
    bits = (matrix.astype(np.float32).view(np.uint32) >> 16).astype(np.uint16)
    return bits, {
        "data_type": "BFLOAT16",
        "rank": 2,
        "global_dim": matrix.shape[::-1],
        "global_strides": [bits.strides[0]],
        "box_dim": [64, rows],
        "element_strides": [1, 1],
        "interleave": "NONE",
        "swizzle": "128B",
        "l2_promotion": "L2_128B",
        "oob_fill": "NONE",
    }


def simulate_cluster(ptx):
    product = Output((a @ b[:64].T).astype(np.float32))
    arguments = [describe(a, 64), describe(b[:64], 32), product, 7]
    shape = {"threads": 384, "blocks": 2, "cluster": 2}
    return launch(ptx, arguments, "--strict", entry="cluster", **shape)


expect_success(simulate_cluster(CLUSTER))
expect_failure(
    simulate_cluster(re.sub(r".*mbarrier\.arrive\.shared::cluster.*", "", CLUSTER)),
    "[deadlock]",
)
