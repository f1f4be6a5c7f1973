# REQUIRES: cuda
# RUN: env PYTHONPATH=%S/Inputs:%{root}/test/Inputs %python %s
"""The simulator objects once any kind of wait, barrier or fence is gone."""

import re

from contractions import product, rota, run_all

PAYLOAD = product(m=128, n=128, k=256)
RUN = ("-s", "none", "--device=sim")


def schedule(*options):
    scheduled = rota("apply", PAYLOAD, "-t", *options, "stages=2")
    rota("run", scheduled, *RUN)
    return scheduled


AMPERE = schedule("sm_80")
BY_THREADS = schedule("sm_90a", "tma=0")
BY_TMA = schedule("sm_90a", "block_m=64", "block_n=128", "store_buffers=1")
IN_CLUSTERS = schedule("sm_90a", "block_m=64", "cluster=2")


def remove(scheduled, op, fault, which=slice(None)):
    lines = scheduled.splitlines()
    found = [number for number, line in enumerate(lines) if re.search(op, line)][which]
    assert found, op
    broken = "\n".join(line for number, line in enumerate(lines) if number not in found)
    report = rota("run", broken, *RUN, status=1)
    assert re.search(rf"\[({fault})\]", report), (op, report[:500])


run_all(
    remove,
    [
        (AMPERE, "cp.async.wait.group", "async_read_before_wait"),
        (AMPERE, "cp.async.commit.group", "async_read_before_wait"),
        (AMPERE, "gpu.barrier", r"shared_race|async_\w+"),
        (BY_THREADS, "fence.proxy", "missing_proxy_fence"),
        (BY_TMA, "fence.mbarrier.init", "missing_mbarrier_init_fence"),
        (BY_TMA, "gpu.barrier", "shared_race|invalid_mbarrier"),
        (BY_TMA, "try_wait", r"async_\w+|invalid_mbarrier", slice(0, 1)),
        (BY_TMA, "try_wait", r"async_\w+", slice(1, 2)),
        (BY_TMA, "mbarrier.arrive %", "deadlock"),
        (BY_TMA, "wgmma.fence", "missing_wgmma_fence"),
        (BY_TMA, "wgmma.wait.group.* 1", "async_write_before_wait"),
        (BY_TMA, "wgmma.wait.group.* 0", r"async_\w+"),
        (BY_TMA, "fence.proxy", "missing_proxy_fence"),
        (BY_TMA, "bar.warp.sync", r"shared_race|async_\w+|missing_proxy_fence"),
        (BY_TMA, "bulk.wait_group", "async_write_before_wait", slice(0, -1)),
        (BY_TMA, "bulk.wait_group", "async_write_before_wait", slice(-1, None)),
        (IN_CLUSTERS, "nvvm.cluster", "shared_race|invalid_mbarrier", slice(0, 2)),
        (IN_CLUSTERS, "nvvm.cluster", "exited_block", slice(2, 4)),
    ],
)
