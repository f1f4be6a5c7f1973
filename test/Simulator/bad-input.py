# RUN: %python %s %t
"""Each bad PTX, launch file or launch gets an error with its cause and limit."""

import numpy as np
from launches import FOLDER, expect_failure, expect_success, launch, run, wrap

BUFFER = [np.zeros(32, np.uint32)]
GOOD = wrap("")

for body, message in [
    ("frob.u32 r, s;", "kernel.ptx:19: error: unknown instruction 'frob.u32'"),
    ("add.wild.u32 r, s, t;", "unknown instruction 'add.wild.u32': '.wild'"),
    ("tcgen05.alloc.cta_group::1 [r], 32;", "unknown instruction 'tcgen05.alloc"),
    ("add.u32 r, s;", "needs more than 2 operands"),
    ("add.u32 r, s, t, t;", "takes 3 operands, not 4"),
    ("add.u32 r, s, %nothing;", "'%nothing' is not declared"),
    ("add.u64 d, e, r;", "'r' is a .b32 register"),
    ("add.u32 1, s, t;", "must be a register"),
    ("bra nowhere;", "the label 'nowhere' is not defined"),
    ("add.u32 r, s, t", "expected ';', not '}'"),
    ("mov.u32 r, 0x;", "malformed number '0x'"),
    ("/* ", "this comment does not end"),
    ("{" * 1000, "nest too deeply"),
    (".local .b8 a[600000];", "the limit is 524288"),
    (".global .b64 a[][0x40000000][0x40000000] = {{1}, {2}, {3}};", "is too large"),
    (".global .b64 a[2] = {1, 2, 3};", "'a' has more initial values than elements"),
    (".reg .v2 .b32 v; mov.b32 r, v.y.y;", "'v.y.y' is not declared"),
    # Each of these would take minutes, or the whole stack, if it were tried
    # at each of its lengths.
    (f"mov.b32 r, r{'.x' * 10**6};", "is not declared"),
    (f"mov.b32 r, r{'1' * 10**6};", "is not declared"),
    (f"a{'.a' * 10**6};", "unknown instruction 'a.a.a"),
]:
    expect_failure(launch(wrap(body), BUFFER), message)

ampere = GOOD.replace("sm_90a", "sm_80")
big = wrap(".shared .b8 big[50000]; mov.u32 r, big;").replace("sm_90a", "sm_80")
elect = wrap("elect.sync _|p, -1;").replace("sm_90a", "sm_80")
bounded = GOOD.replace("buffer) {", "buffer) .reqntid 64 {")
for ptx, keys, message in [
    ("", {}, "expected '.version', but the PTX ends"),
    (GOOD[:200], {}, "but the PTX ends"),
    (big, {}, "bytes of static shared memory; the limit is 49152"),
    (elect, {}, "'elect.sync' needs sm_90, but the .target is sm_80"),
    (GOOD, {"arch": "sm_80"}, "PTX for sm_90a cannot run on sm_80"),
    (GOOD, {"arch": "sm_999"}, "sm_999"),
    (GOOD, {"entry": "other"}, "has no .entry called 'other'"),
    (GOOD, {"threads": 1025}, "has 1025 threads; the limit is 1024"),
    (GOOD, {"block": [1, 1, 65]}, "its z must be from 1 to 64"),
    (GOOD, {"grid": [1, 65536, 1]}, "its y must be from 1 to 65535"),
    (GOOD, {"blocks": 0}, "its x must be from 1 to"),
    (bounded, {}, ".reqntid requires 64x1x1"),
    (GOOD, {"dynamic_shared_bytes": 232448}, "the limit on sm_90 is 232448"),
    (GOOD, {"blocks": 3, "cluster": 2}, "does not divide the grid of 3x1x1"),
    (GOOD, {"blocks": 16, "cluster": 16}, "from 1 to 8 blocks"),
    (ampere, {"arch": "sm_80", "blocks": 2, "cluster": 2}, "needs sm_90"),
    (GOOD, {"grid": [1, 1]}, "'grid': expected [x, y, z]"),
    (GOOD, {"grid": [1, -1, 1]}, "'grid[1]': expected an integer from 0"),
    (GOOD, {"params": []}, "has 1 parameters, but the launch file has 0"),
    (GOOD, {"params": [{"name": "a"}]}, "'params[0].kind': this key is missing"),
    (GOOD, {"ptx": "absent.ptx"}, "absent.ptx"),
]:
    expect_failure(launch(ptx, BUFFER, **keys), message)
expect_failure(launch(GOOD, [7]), "has 8 bytes, but 'p0' has 4")
expect_success(launch(GOOD, BUFFER, threads=1024, dynamic_shared_bytes=232448 - 1024))

# These would take minutes, if each part cost as much as all before it.
expect_success(launch(wrap("", ".file 1" + ' "folder"' * 10**6), BUFFER))
call = "mov.u64 d, f0; type: .callprototype _ (); @p call d, type;"
body = f"{{ .reg .b64 d; .reg .pred p; {call} }}"
functions = "".join(f".func f{i}() {body}" for i in range(20000))
expect_success(launch(wrap(f"mov.pred p, 0; {call}", functions), BUFFER))

MAP = {
    "data_type": "UINT32",
    "rank": 2,
    "global_dim": [8, 4],
    "global_strides": [32],
    "box_dim": [8, 4],
    "element_strides": [1, 1],
    "interleave": "NONE",
    "swizzle": "NONE",
    "l2_promotion": "NONE",
    "oob_fill": "NONE",
}
takes_map = ".version 8.0 .target sm_90 .address_size 64"
takes_map += " .entry kernel(.param .align 64 .b8 map[128]) {}"
expect_success(launch(takes_map, [(BUFFER[0], MAP)]))
for change, message in [
    ({"global_strides": [40]}, "must be a multiple of 16"),
    ({"box_dim": [8, 257]}, "must be from 1 to 256"),
    ({"box_dim": [6, 4]}, "24 bytes, which is not a multiple of 16"),
    ({"box_dim": [16, 4], "swizzle": "32B"}, "the limit of its swizzle is 32"),
    ({"oob_fill": "NAN_REQUEST_ZERO_FMA"}, "only a floating-point tensor"),
    ({"rank": 3}, "one entry for each of the 3 dimensions"),
]:
    expect_failure(launch(takes_map, [(BUFFER[0], MAP | change)]), message)

expect_failure(run(FOLDER / "absent.json"), "No such file")
(FOLDER / "launch.json").write_text('{"entry": \n ]')
expect_failure(run(FOLDER / "launch.json"), "not JSON", "line 2")
