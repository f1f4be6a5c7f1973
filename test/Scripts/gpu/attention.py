# REQUIRES: cuda
# RUN: env PYTHONPATH=%S/Inputs:%{root}/test/Inputs %python %s
"""gpu/attention is one launch with no temporary, and is right on ragged lengths."""

from contractions import CHIPS, attention, check, rota, run_all

PAYLOADS = [
    attention(2, 70, 150, 32),
    attention(1, 100, 100, 72, "bf16", is_causal=True),
]
run_all(
    check,
    [
        (payload, "gpu/attention.rule", "-t", chip, "block_keys=32")
        for payload in PAYLOADS
        for chip in CHIPS
    ],
)
for chip in CHIPS:
    scheduled = rota("apply", PAYLOADS[0], "-t", chip)
    assert scheduled.count("gpu.launch") == scheduled.count("memref.alloc(") == 1
    assert "linalg." not in scheduled
