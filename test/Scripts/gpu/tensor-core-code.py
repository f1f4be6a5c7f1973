# REQUIRES: cuda
# RUN: env PYTHONPATH=%S/Inputs:%{root}/test/Inputs %python %s %{root}/test/Simulator/Inputs %t
"""The instructions that the tensor-core scripts emit, their traffic, and their sums."""

import json
import re
import sys
from pathlib import Path

import numpy as np
from contractions import CHIPS, attention, product, rota, run_all

KNOWN, TEMPORARY = Path(sys.argv[1]), sys.argv[2]
FAMILIES = r"(?<![\w.])(?:wgmma|mma|ldmatrix|stmatrix|cp\.async|mbarrier|mapa|setmaxnreg|fence)[\w.:]*"
# Sizes, cache hints, and qualifiers that only spell out a default.
IRRELEVANT = r"(?<=m64)n\d+|\.[1-5]d|\.L2::cache_hint|\.tile|::cta|\.release(?=\.cta)|\.cta|\.[ub](32|64)$|\.satfinite"


def find_forms(ptx):
    code = re.sub(r"//.*|\.file.*", "", ptx)
    return {re.sub(IRRELEVANT, "", form) for form in re.findall(FAMILIES, code)}


def test_other_compilers_use_each_form():
    """The simulator has run their kernels, so it cannot share a misreading with Rota."""
    known = find_forms("".join(path.read_text() for path in KNOWN.rglob("*.ptx")))
    sizes = {"m": 256, "n": 64, "k": 256}
    payloads = [
        (product("km,kn->mn", **sizes),),
        (product("mk,nk->mn", "bf16 bf16", **sizes),),
        (product("mk,nk->mn", "i8 i32", **sizes),),
        (product("mk,nk->mn", "f32 f32", **sizes), "-s", "gpu/tf32"),
        (attention(1, 64, 128, 32),),
    ]
    cases = [(*payload, "-t", chip) for payload in payloads for chip in CHIPS]
    cases.append((*payloads[0], "-t", "sm_90a", "cluster=2"))
    texts = run_all(
        lambda *case: rota("compile", *case, "--emit=ptx", "-o", "-"), cases
    )
    emitted = find_forms("".join(texts))
    assert len(emitted) > 25 and emitted <= known, sorted(emitted - known)


def test_traffic():
    for types in ("f16 f32", "f16 f16"):
        payload = product(types=types, m=128, n=128, k=128)
        options = ["-t", "sm_80", "block_m=128", "block_n=128", "block_k=32", "--json"]
        report = rota("bench", payload, "--device=sim", *options)
        counters = json.loads(report.splitlines()[0])["counters"]
        sectors = counters["global_load_sectors"] + counters["global_store_sectors"]
        fewest = 128 * 128 * (4 + int(types[-2:]) // 8) // 32
        assert counters["bank_conflicts"] == 0 and sectors == fewest, counters


def test_sums_equal_an_h100s():
    measured = np.load(KNOWN / "h100-sums.npz")
    for element, terms in (("f16", 16), ("bf16", 16), ("f32", 8)):
        files = []
        for name in "abc":
            np.save(f"{TEMPORARY}.{name}.npy", measured[f"{element}_{name}"])
            files += ["-i", f"{TEMPORARY}.{name}.npy"]
        payload = product(
            "mk,nk->mn", f"{element} f32", given=True, m=16, n=16, k=terms
        )
        for chip in CHIPS:
            options = ["-t", chip, "-s", "gpu/tf32", "--device=sim", *files]
            rota("run", payload, *options, "-o", f"{TEMPORARY}.npy")
            assert np.array_equal(
                np.load(f"{TEMPORARY}.npy"), measured[f"{element}_sum"]
            )


test_other_compilers_use_each_form()
test_traffic()
test_sums_equal_an_h100s()
