# RUN: %python %s %t
"""Each check fires on a wrong kernel, and is silent once the kernel is mended."""

import numpy as np
from launches import Output, expect_failure, expect_success, launch, wrap


def simulate(body, before="", **shape):
    return launch(wrap(body, before), [np.zeros(256, np.uint32)], "--strict", **shape)


def check(fault, body, wrong, right, **shape):
    """`body` has a `?`, where the fault or its remedy goes."""
    expect_failure(simulate(body.replace("?", wrong), **shape), f"[{fault}]")
    expect_success(simulate(body.replace("?", right), **shape))


SYNC = "bar.sync 0;"
CLUSTER_SYNC = "barrier.cluster.arrive; barrier.cluster.wait;"

check("global_out_of_bounds", "ld.global.u32 r, [%buffer+?];", "1024", "1020")
check("global_out_of_bounds", "ld.global.u32 r, [%buffer+?];", "-4", "0")
check("global_out_of_bounds", "ld.u32 r, [?];", "0", "tile")
check("shared_out_of_bounds", "ld.shared.u32 r, [tile+?];", "1024", "1020")
check("local_out_of_bounds", ".local .b32 a[2]; st.local.u32 [a+?], 0;", "8", "4")
check("misaligned_address", "ld.global.v2.u32 {r, s}, [%buffer+?];", "4", "8")
check("trap", "setp.eq.u32 p, %id, ?; @p trap;", "31", "32")
check("invalid_operand", "bar.sync ?;", "16", "15")

# Races: between warps, between lanes, in both orders, and between blocks.
write, read = "st.shared.u32 [%slot], %id;", "ld.shared.u32 r, [tile+4];"
check("shared_race", f"{write} ? {read}", "bar.warp.sync -1;", SYNC, threads=64)
check("shared_race", f"{write} ? {read}", "", "bar.warp.sync -1;")
check("shared_race", f"{read} ? {write}", "bar.warp.sync -1;", SYNC, threads=64)
check("shared_race", "st.shared.u32 [tile], ?;", "%id", "7", threads=64)
check(
    "shared_race",
    "cvt.u16.u32 h, %id; mad.lo.u32 r, %id, ?, tile; st.shared.u8 [r], h;",
    "0",
    "1",
)
check("global_race", "?.u32 [%mine], %block;", "st.global", "red.global.add", blocks=2)

# Block 0 waits for a flag that block 1 sets after its data.
check(
    "global_race",
    """@!first ret; setp.eq.u32 p, %block, 0; @p bra poll;
    st.global.u32 [%buffer+4], 5; ? st.volatile.global.u32 [%buffer], 1; ret;
    poll: ld.acquire.gpu.global.u32 r, [%buffer]; setp.eq.u32 p, r, 0; @p bra poll;
    ld.global.u32 r, [%buffer+4]; setp.ne.u32 p, r, 5; @p trap;""",
    "",
    "fence.acq_rel.gpu;",
    blocks=2,
)

# A thread may return before a barrier, but not go round it.
check("barrier_divergence", f"setp.lt.u32 p, %id, ?; @p {SYNC}", "32", "64", threads=64)
for limit in [8, 32]:
    skip = f"setp.ge.u32 p, %id, {limit}; @p bra after; {SYNC}"
    store = "st.global.u32 [%mine], 1;"
    buffers = [np.zeros(64, np.uint32)]
    expect_failure(
        launch(wrap(f"{skip} after: {store}"), buffers, threads=64), "never reaches"
    )
    expect_success(launch(wrap(f"{skip} {store} after:"), buffers, threads=64))
check("barrier_divergence", "shfl.sync.idx.b32 r, %id, 0, 31, ?;", "0xffff", "-1")
check(
    "barrier_divergence",
    "setp.lt.u32 p, %id, 16; @p bra other; ? 0; ret; other: ? 0;",
    "bar.sync",
    "barrier.sync",
)

check("deadlock", "bar.sync 1, ?;", "96", "64", threads=64)
check("deadlock", "again: mov.pred p, ?; @p bra again;", "1", "0")
check(
    "deadlock",
    "again: ld.volatile.global.u32 r, [%buffer]; setp.eq.u32 p, r, ?; @p bra again;",
    "0",
    "1",
    blocks=3,
)

# A loop that polls and counts is no deadlock, unless it goes on for too long.
counted = """mov.u32 s, 0; again: ld.volatile.global.u32 r, [%buffer];
    add.u32 s, s, 1; setp.ne.u32 p, s, 20000; @p bra again;"""
expect_success(simulate(counted))

# A named barrier orders a producer's writes before a consumer's reads.
check(
    "shared_race",
    f"setp.lt.u32 p, %id, 32; @p bra make; bar.sync 1, 64; {read} ret; make: ?",
    f"bar.arrive 1, 64; {write}",
    f"{write} bar.arrive 1, 64;",
    threads=64,
)

copy = "cp.async.ca.shared.global [%slot], [%mine], 4;"
check(
    "async_read_before_wait",
    f"{copy} ? ld.shared.u32 r, [%slot];",
    "",
    "cp.async.wait_all;",
)
check("async_write_before_wait", f"{copy} ? {write}", "", "cp.async.wait_all;")

INIT = "@first mbarrier.init.shared.b64 [barrier], {}; "
WAIT = "wait: mbarrier.try_wait.parity.shared.b64 p, [barrier], 0; @!p bra wait;"
ARRIVE = "mbarrier.arrive.shared.b64 _, [barrier];"
check("deadlock", f"{INIT.format('?')} {SYNC} {ARRIVE} {WAIT}", "33", "32")
check("invalid_mbarrier", f"? {SYNC} {ARRIVE}", "", INIT.format(32))
check("shared_race", f"{INIT.format(64)} ? {ARRIVE}", "", SYNC, threads=64)
check(
    "async_read_before_wait",
    f"{INIT.format(32)} {SYNC} {copy} cp.async.mbarrier.arrive.noinc.shared.b64 [barrier]; ? {read}",
    "",
    WAIT,
)

# Each block writes to its neighbour, then arrives at the neighbour's mbarrier.
PEER = "xor.b32 t, %block, 1; mapa.shared::cluster.u32 s, %slot, t;"
put = "st.shared::cluster.u32 [s], %id;"
signal = "mapa.shared::cluster.u32 r, barrier, t; mbarrier.arrive.shared::cluster.b64 _, [r];"
pair = {"blocks": 2, "cluster": 2}
check("exited_block", f"{PEER} {CLUSTER_SYNC} {put} ?", "", CLUSTER_SYNC, **pair)
check(
    "shared_race",
    f"{INIT.format(32)} {PEER} {CLUSTER_SYNC} ? {WAIT} {read} {CLUSTER_SYNC}",
    signal + put,
    put + signal,
    **pair,
)

# Block 0 multicasts the buffer; block 1 checks what it got.
multicast = f"""{INIT.format(1)} ? {CLUSTER_SYNC}
    @first mbarrier.arrive.expect_tx.shared.b64 _, [barrier], 128;
    setp.eq.and.u32 q, %block, 0, first; mov.b16 h, 3;
    @q cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster
        [tile], [%buffer], 128, [barrier], h;
    {WAIT} ld.shared.u32 r, [%slot]; setp.ne.u32 p, r, 0; @p trap; {CLUSTER_SYNC}"""
check(
    "missing_mbarrier_init_fence",
    multicast,
    "",
    "fence.mbarrier_init.release.cluster;",
    **pair,
)
check(
    "missing_proxy_fence",
    f"""{write} ? {SYNC} @first cp.async.bulk.global.shared::cta.bulk_group [%buffer], [tile], 128;
    cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;""",
    "",
    "fence.proxy.async;",
)

expect_failure(simulate("call f;", ".func f() { call f; }"), "[stack_overflow]")

# Fresh shared memory and registers hold poison.
for body in ["ld.shared.u32 r, [tile];", ""]:
    poison = Output(np.full(32, 0x7FFF7FFF, np.uint32))
    expect_success(launch(wrap(body + "st.global.u32 [%mine], r;"), [poison]))

# A report names the source position, then the PTX line.
expect_failure(
    simulate(".loc 1 22 14\n trap;", '.file 1 "payload.mlir"'),
    "payload.mlir:22:14: error: thread (0, 0, 0) of block (0, 0, 0) traps",
    "kernel.ptx:20: note: trap",
)
