# RUN: %python %s %t
"""Kernels from Triton and nvcc give the right values, and their faults are found."""

import json
import re
import shutil

from launches import CORPUS, FOLDER, expect_failure, expect_success, run

cases = sorted(CORPUS.glob("*/launch.json"))
assert len(cases) == 23
for case in cases:
    if fault := json.loads(case.read_text())["fault"]:
        expect_failure(run(case), f"[{fault}]")
        continue
    # Triton omits two fences. Nothing else may be reported.
    text = expect_success(run(case))
    warnings = set(re.findall(r"warning: .*\[(\w+)\]", text))
    assert warnings <= {"missing_proxy_fence", "missing_mbarrier_init_fence"}, text
    assert re.search(r"outputs? match", text), text

for name, fault in [
    ("sm90_wgmma_nmajor_sw32", "[missing_proxy_fence]"),
    ("sm90_tma_matmul", "[missing_mbarrier_init_fence]"),
]:
    assert fault in expect_success(run(CORPUS / name / "launch.json"))
    expect_failure(run(CORPUS / name / "launch.json", "--strict"), "error", fault)


def run_edited(name, pattern, replacement):
    shutil.copytree(CORPUS / name, FOLDER, dirs_exist_ok=True)
    ptx, count = re.subn(pattern, replacement, (FOLDER / "kernel.ptx").read_text())
    assert count > 0, pattern
    (FOLDER / "kernel.ptx").write_text(ptx)
    return run(FOLDER / "launch.json")


# Without each kind of wait or barrier, the simulator objects.
for name, pattern, replacement, fault in [
    ("sm80_matmul_f16", r"cp\.async\.wait_group.*", "", "async_read_before_wait"),
    ("sm80_matmul_f16", r"cp\.async\.commit_group.*", "", "async_read_before_wait"),
    ("sm80_matmul_f16", r"bar\.sync.*", "", "shared_race"),
    ("sm80_transpose", r"bar\.sync.*", "", "shared_race"),
    ("sm90_tma_matmul", r"mbarrier\.try_wait.*", "mov.pred complete, 1;", "async_read"),
    ("sm90_tma_matmul", r"(expect_tx.*), 16384;", r"\1, 16400;", "deadlock"),
    ("sm90_tma_matmul", r"(expect_tx.*), 16384;", r"\1, 8192;", "async_read"),
    ("sm90_tma_matmul", r"wgmma\.wait_group.* 1;", "", "async_write_before_wait"),
    ("sm90_tma_matmul", r"wgmma\.wait_group.* 0;", "", "accumulator of a wgmma"),
    ("nvcc_cluster_dsmem", r"barrier\.cluster.*", "", "error"),
]:
    expect_failure(run_edited(name, pattern, replacement), fault)

for pattern, warning in [
    (r"fence\.proxy\.async.*", "[missing_proxy_fence]"),
    (r"wgmma\.fence.*", "[missing_wgmma_fence]"),
    (r"cp\.async\.bulk\.wait_group.*", "may still read shared memory"),
]:
    assert warning not in expect_success(run(CORPUS / "sm90_tma_matmul/launch.json"))
    assert warning in expect_success(run_edited("sm90_tma_matmul", pattern, ""))

expect_failure(
    run_edited("sm80_softmax", r"max\.f32|sub\.f32", "mul.f32"), "mismatch in"
)
