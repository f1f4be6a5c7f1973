# RUN: %python %s %t
"""Scalar instructions at their edges. Each line leaves its result in h, r or d."""

import re

import numpy as np
from launches import Output, expect_success, launch, wrap

CASES = """
add.sat.s32 r, 0x7fffffff, 1 = 7fffffff
add.cc.u32 s, -1, 1; addc.u32 r, 5, 0 = 6
sub.cc.u32 s, 0, 1; subc.u32 r, 5, 0 = 4
add.s16x2 r, 0x0001ffff, 0x00010001 = 20000
mul.hi.s32 r, -2, 3 = ffffffff
mul.hi.u64 d, -1, -1 = fffffffffffffffe
mul.wide.s16 r, -2, 3 = fffffffa
mad.wide.u32 d, -1, 2, 2 = 200000000
mul24.hi.u32 r, 0x1800000, 0x400 = 20000
div.s32 r, -7, 2 = fffffffd
rem.s32 r, -7, 2 = ffffffff
div.s64 d, 0x8000000000000000, -1 = 8000000000000000
min.u32 r, -1, 1 = 1
max.relu.s32 r, -3, -2 = 0
sad.s32 r, -1, 4, 10 = f
dp4a.s32.u32 r, 0xff010203, 0xff010101, 0 = ffffff07
shr.s32 r, 0x80000000, 40 = ffffffff
shl.b32 r, 1, 32 = 0
shf.l.wrap.b32 r, 0x80000000, 1, 33 = 3
shf.r.clamp.b32 r, 1, 2, 40 = 2
bfe.s32 r, 0xf0, 4, 4 = ffffffff
bfe.s32 r, 0x80000000, 28, 8 = fffffff8
bfi.b32 r, 0xabc, 0xffff0000, 4, 8 = ffff0bc0
bfind.s32 r, -2 = 0
clz.b64 r, 1 = 3f
brev.b32 r, 6 = 60000000
fns.b32 r, 0xaaaaaaaa, 2, -1 = 1
bmsk.clamp.b32 r, 28, 8 = f0000000
szext.wrap.s32 r, 0x1f, 5 = ffffffff
lop3.b32 r, 0xf0, 0xcc, 0xaa, 0x96 = 96
prmt.b32 r, 0x33221180, 0x77665544, 0x8741 = ff774411
prmt.b32.b4e r, 0x33221100, 0x77665544, 1 = 66770011
add.rp.f32 r, 0f3f800000, 0f00000001 = 3f800001
add.rm.f32 r, 1.0, -1.0 = 80000000
add.ftz.f32 r, 0f00000001, 0f00000001 = 0
mul.rz.f32 r, 0f7f7fffff, 2.0 = 7f7fffff
mul.sat.f32 r, 3.0, 2.0 = 3f800000
div.rz.f32 r, 1.0, 3.0 = 3eaaaaaa
div.rp.f64 d, 1.0, 3.0 = 3fd5555555555556
sqrt.rm.f64 d, 2.0 = 3ff6a09e667f3bcc
fma.rn.f32 r, 0f3f800001, 0f3f800001, 0fbf800002 = 28800000
fma.rn.f16 h, 0x3c01, 0x3c01, 0xbc02 = 10
fma.rn.bf16 h, 0x3fc0, 0x3f83, 0x0001 = 3fc5
fma.rn.relu.f16x2 r, 0xbc003c00, 0x40004000, 0 = 4000
add.f32 r, 0f7f800000, 0fff800000 = 7fffffff
min.f32 r, 0f7fc00000, 2.0 = 40000000
min.NaN.f32 r, 2.0, 0f7fc00000 = 7fffffff
max.f32 r, 0f80000000, 0f00000000 = 0
neg.bf16x2 r, 0x80003f80 = bf80
copysign.f32 r, -1.0, 2.0 = c0000000
ex2.approx.f16x2 r, 0x40003c00 = 44004000
setp.ltu.f32 p, 0f7fc00000, 1.0; selp.u32 r, 1, 0, p = 1
setp.ne.f32 p|q, 0f7fc00000, 1.0; selp.u32 r, 1, 0, q = 1
setp.lt.s16 p, 0xffff, 0; selp.u32 r, 1, 0, p = 1
set.gt.f16x2.f16x2 r, 0x40000000, 0x3c003c00 = 3c000000
set.eq.u32.s32 r, 1, 1 = ffffffff
slct.u32.f32 r, 1, 2, 0f80000000 = 1
cvt.rni.s32.f32 r, 2.5 = 2
cvt.rmi.s32.f32 r, -0.5 = ffffffff
cvt.rzi.u32.f32 r, -5.0 = 0
cvt.rzi.s32.f32 r, 0f7fc00000 = 0
cvt.rpi.s64.f64 d, 1e30 = 7fffffffffffffff
cvt.rpi.f32.f32 r, -0.5 = 80000000
cvt.sat.s8.s32 r, -300 = ffffff80
cvt.s32.s8 r, 0x180 = ffffff80
cvt.rn.f32.u64 r, 0x8000008000000001 = 5f000001
cvt.rz.f64.u64 d, -1 = 43efffffffffffff
cvt.rm.f32.s32 r, -16777217 = cb800001
cvt.rn.f16.f32 h, 65520.0 = 7c00
cvt.rz.f16.f32 h, 1e10 = 7bff
cvt.rp.f16.f64 h, 1e-300 = 1
cvt.rn.satfinite.f16.f32 h, 0fff800000 = fbff
cvt.rn.relu.bf16x2.f32 r, 1.0, -1.0 = 3f800000
cvt.rna.tf32.f32 r, 0f3f801000 = 3f802000
cvt.rn.satfinite.e4m3x2.f32 h, 1000.0, 0.001953125 = 7e01
cvt.rn.satfinite.e5m2x2.f16x2 h, 0x7c003c00 = 7b3c
cvt.rn.f16x2.e4m3x2 r, 0x7e38 = 5f003c00
cvt.pack.sat.u8.s32.b32 r, 300, -1, 0x1234 = 1234ff00
mov.b32 {h2, h}, 0x12345678 = 1234
mov.b16 h2, 0x1ff; st.shared.u8 [tile], h2; ld.shared.s8 r, [tile] = ffffffff
st.shared.u32 [tile], 3; atom.shared.inc.u32 s, [tile], 3; ld.u32 r, [tile] = 0
atom.shared.dec.u32 s, [tile], 9; atom.shared.cas.b32 r, [tile], 8, 1 = 9
ld.const.u32 r, [table+8] = 7
ld.const.u32 r, [table+12] = 0
ld.global.u64 e, [pointer]; ld.u32 r, [e] = 2
"""
# ptxas does not pad a short row, whatever the ISA says.
VARIABLES = """.const .u32 table[2][3] = {{1, 2}, {7}};
.global .u64 pointer = generic(table)+4;"""

# These take no immediates, and their operands have 16 or 32 bits.
IN_REGISTERS = {
    r"fma\S*f16 |cvt\S*e4m3x2 ": 16,
    r"(add|fma|neg|ex2|set|cvt)\S*16x2 ": 32,
}


def assemble(code):
    for pattern, bits in IN_REGISTERS.items():
        if re.match(pattern, code):
            head, *numbers = code.split(", ")
            moves = (f"mov.b{bits} x{i}, {number};" for i, number in enumerate(numbers))
            names = ", ".join(f"x{i}" for i in range(len(numbers)))
            return f"{{ .reg .b{bits} x<3>; {' '.join(moves)} {head}, {names}; }}"
    return f"{code};"


body, expected = "", []
for line in CASES.strip().splitlines():
    code, value = line.split(" = ")
    result = re.findall(r"[ ,]([hrd])[,}]", code.split(";")[-1])[0]
    bits = {"h": 16, "r": 32, "d": 64}[result]
    body += (
        f"{assemble(code)} st.global.b{bits} [%buffer+{8 * len(expected)}], {result};\n"
    )
    expected.append(int(value, 16))
expect_success(
    launch(wrap(body, VARIABLES), [Output(np.array(expected, np.uint64))], threads=1)
)
