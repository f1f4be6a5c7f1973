# RUN: %python %s %t
"""The counters, for accesses whose cost is known."""

import numpy as np
from launches import expect_success, launch, wrap


def count(body, meaning):
    text = expect_success(launch(wrap(body), [np.zeros(1024, np.uint32)], "--counters"))
    return next(int(line.split()[0]) for line in text.splitlines() if meaning in line)


for stride, offset, sectors in [
    (4, 0, 4),
    (4, 4, 5),
    (8, 0, 8),
    (128, 0, 32),
    (0, 0, 1),
]:
    body = f"mad.wide.u32 d, %id, {stride}, %buffer; ld.global.u32 r, [d+{offset}];"
    assert count(body, "those loads touch") == sectors, body

for stride, load, conflicts in [
    (4, "u32 r", 0),
    (0, "u32 r", 0),
    (8, "u32 r", 1),
    (12, "u32 r", 0),
    (32, "u32 r", 7),
    (1, "u8 r", 0),
    (16, "v2.u64 {d, e}", 0),
    (32, "v2.u64 {d, e}", 4),
]:
    body = f"mad.lo.u32 s, %id, {stride}, tile; ld.shared.{load}, [s];"
    assert count(body, "bank conflicts") == conflicts, body

# The two sides of a branch run one after the other, and the rest runs once.
branch = (
    "@first bra other; mov.u32 r, 1; bra end; other: mov.u32 r, 2; end: mov.u32 s, r;"
)
meaning = "instructions, counted once for each warp"
assert count(branch, meaning) == count("", meaning) + 5
