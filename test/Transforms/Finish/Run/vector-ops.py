# RUN: %python %s > %t.mlir
# RUN: %python -m against_numpy %t.mlir %t.so -s none
"""Writes a payload of vector ops on registers, in their ranks and element types."""

from vector_payload import write

write(
    "fma_of_rank_0",
    ["xf32"] * 3,
    "xf32",
    "%r = vector.fma %0, %1, %2 : <0>",
    "lambda a, b, c: a * b + c",
)
write(
    "fma_of_rank_3",
    ["2x2x3xbf16"] * 3,
    "2x2x3xbf16",
    "%r = vector.fma %0, %1, %2 : <0>",
    "lambda a, b, c: a * b + c",
)
write(
    "bitcast",
    ["2x2x4xi8"],
    "2x2x1xi32",
    "%r = vector.bitcast %0 : <0> to <r>",
    "lambda a: a.view('i4')",
)
write(
    "bitcast_of_rank_0",
    ["xf32"],
    "xi32",
    "%r = vector.bitcast %0 : <0> to <r>",
    "lambda a: a.view('i4')",
)
write(
    "bitcast_of_bits",
    ["16xi1"],
    "2xi8",
    "%r = vector.bitcast %0 : <0> to <r>",
    "lambda a: np.packbits(a, bitorder='little')",
)
write(
    "broadcast",
    ["3x1xi1"],
    "2x3x4xi1",
    "%r = vector.broadcast %0 : <0> to <r>",
    "lambda a: np.broadcast_to(a, (2, 3, 4))",
)
write(
    "broadcast_of_rank_0",
    ["xf16"],
    "2x3xf16",
    "%r = vector.broadcast %0 : <0> to <r>",
    "lambda a: np.full((2, 3), a)",
)
write(
    "transpose",
    ["2x3x4xi16"],
    "4x2x3xi16",
    "%r = vector.transpose %0, [2, 0, 1] : <0> to <r>",
    "lambda a: a.transpose(2, 0, 1)",
)
write(
    "shape_cast",
    ["2x3x2xi1"],
    "3x4xi1",
    "%r = vector.shape_cast %0 : <0> to <r>",
    "lambda a: a.reshape(3, 4)",
)
write(
    "shape_cast_to_rank_0",
    ["1x1xf32"],
    "xf32",
    "%r = vector.shape_cast %0 : <0> to <r>",
    "lambda a: a[0, 0]",
)
write(
    "shuffle",
    ["2x3xf32", "1x3xf32"],
    "3x3xf32",
    "%r = vector.shuffle %0, %1 [2, 0, 0] : <0>, <1>",
    "lambda a, b: np.vstack([b, a[0], a[0]])",
)
write(
    "interleave_of_rank_0",
    ["xi8", "xi8"],
    "2xi8",
    "%r = vector.interleave %0, %1 : <0> -> <r>",
    "lambda a, b: np.array([a, b])",
)
write(
    "shuffle_of_rank_0",
    ["xi8", "xi8"],
    "3xi8",
    "%r = vector.shuffle %0, %1 [1, 0, 1] : <0>, <1>",
    "lambda a, b: np.array([b, a, b])",
)
write(
    "deinterleave",
    ["2x2x4xi8"],
    "2x2x2xi8",
    "%even, %r = vector.deinterleave %0 : <0> -> <r>",
    "lambda a: a[..., 1::2]",
)
write(
    "insert_slice",
    ["2xf32", "2x2x3xf32"],
    "2x2x3xf32",
    "%r = vector.insert_strided_slice %0, %1 {offsets = [1, 0, 1], strides = [1]} : <0> into <1>",
    "lambda a, b: np.concatenate([b.ravel()[:7], a, b.ravel()[9:]]).reshape(2, 2, 3)",
)
write(
    "create_mask",
    ["index", "index"],
    "2x3x4xi1",
    "%r = vector.create_mask %0, %1, %1 : <r>",
    "lambda m, n: np.einsum('i,j,k', np.arange(2) < m, np.arange(3) < n, np.arange(4) < n)",
    "1, 2\n// INPUTS: -1, 2\n// INPUTS: 2**40, 9",
)
write(
    "create_mask_of_rank_0",
    ["index"],
    "xi1",
    "%r = vector.create_mask %0 : <r>",
    "lambda n: n > 0",
    "1\n// INPUTS: 0",
)
write(
    "extract_dynamic",
    ["2x3x4xf32", "index"],
    "4xf32",
    "%r = vector.extract %0[1, %1] : <r> from <0>",
    "lambda a, i: a[1, i]",
    "rand(2, 3, 4), 2",
)
write(
    "extract_dynamic_bit",
    ["3x4xi1", "index"],
    "i1",
    "%r = vector.extract %0[%1, %1] : i1 from <0>",
    "lambda a, i: a[i, i]",
    "np.eye(3, 4), 2",
)
write(
    "insert_dynamic",
    ["3x4xf32", "f32", "index"],
    "3x4xf32",
    "%r = vector.insert %1, %0[%2, 1] : f32 into <0>",
    "lambda a, x, i: np.where(np.arange(12).reshape(3, 4) == 4 * i + 1, x, a)",
    "rand(3, 4), 5, 2",
)
write(
    "select_by_scalar",
    ["i1", "2x3xf32", "2x3xf32"],
    "2x3xf32",
    "%r = arith.select %0, %1, %2 : <r>",
    "lambda p, a, b: a if p else b",
)
write(
    "carries",
    ["2x3xi8", "2x3xi8"],
    "2x3xi1",
    "%s, %r = arith.addui_extended %0, %1 : <0>, <r>",
    "lambda a, b: a.astype('u1') + b.astype('u1').astype('i4') > 255",
)
write(
    "high_halves",
    ["2x3xi8", "2x3xi8"],
    "2x3xi8",
    "%low, %r = arith.mulsi_extended %0, %1 : <0>",
    "lambda a, b: a.astype('i4') * b >> 8",
)
write(
    "floor_division",
    ["2x2xi32", "2x2xi32"],
    "2x2xi32",
    "%r = arith.floordivsi %0, %1 : <0>",
    "lambda a, b: a // b",
    "[[7, -7], [7, -7]], [[2, 2], [-2, -2]]",
)
write(
    "index_cast",
    ["2x3xi8"],
    "2x3xindex",
    "%r = arith.index_cast %0 : <0> to <r>",
    "lambda a: a",
)
write(
    "math_of_rank_0",
    ["xf32"],
    "xf32",
    "%e = math.erf %0 : <0>\n  %s = math.rsqrt %e : <0>\n  %r = math.tanh %s : <0>",
    "lambda a: np.tanh(math.erf(a) ** -0.5)",
    "0.5",
)
write(
    "power_of_rank_0",
    ["xi32", "xi32"],
    "xi32",
    "%r = math.ipowi %0, %1 : <0>",
    "lambda a, b: a ** b",
    "3, 4",
)
