# RUN: %python %s > %t.mlir
# RUN: %python -m against_numpy %t.mlir %t.so -s none
"""Writes a payload of vector reads and writes, with masks and permutations."""

from vector_payload import masked, write

write(
    "read_with_passthru",
    ["3xf32", "3xi1", "3xf32"],
    "3xf32",
    "%r = vector.mask %1, %2 { vector.transfer_read %a0[%c0], %p0 : tensor<3xf32>, <r> } : <1> -> <r>",
    "lambda a, m, b: np.where(m, a, b)",
    "rand(3), [1, 0, 1], rand(3)",
)
write(
    "masked_whole_write",
    ["3xf32", "3xi1", "3xf32"],
    "3xf32",
    "%t = vector.transfer_write %0, %a2[%c0], %1 : <0>, tensor<3xf32>\n  %r = vector.transfer_read %t[%c0], %p0 : tensor<3xf32>, <r>",
    "lambda a, m, b: np.where(m, a, b)",
    "rand(3), [1, 0, 1], rand(3)",
)
write(
    "write_of_one_row",
    ["4xf32", "2x4xf32"],
    "2x4xf32",
    "%t = vector.transfer_write %0, %a1[%c0, %c0] : <0>, tensor<2x4xf32>\n  %r = vector.transfer_read %t[%c0, %c0], %p0 : tensor<2x4xf32>, <r>",
    "lambda a, b: np.stack([a, b[1]])",
)
write(
    "insert_into_read",
    ["2x3xf32", "f32"],
    "2x3xf32",
    "%r = vector.insert %1, %0[1, 0] : f32 into <0>",
    "lambda a, x: np.where([[0, 0, 0], [1, 0, 0]], x, a)",
)
write(
    "insert_read",
    ["2x3xf32", "2x2x3xf32"],
    "2x2x3xf32",
    "%n = arith.negf %1 : <1>\n  %r = vector.insert %0, %n[1] : <0> into <1>",
    "lambda a, b: np.stack([-b[0], a])",
)
write(
    "masked_read",
    ["2x3xf32", "2x3xi1", "f32"],
    "3x2xf32",
    masked(
        "vector.transfer_read %a0[%c0, %c0], %2 {permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<2x3xf32>, <r>",
        1,
    ),
    "lambda a, m, x: np.where(m, a, x).T",
)
write(
    "masked_broadcast_read",
    ["2x3xf32", "2xi1", "f32"],
    "2x4xf32",
    "%r = vector.transfer_read %a0[%c0, %c0], %2, %1 {permutation_map = affine_map<(i, j) -> (i, 0)>, in_bounds = [true, true]} : tensor<2x3xf32>, <r>",
    "lambda a, m, x: np.tile(np.where(m, a[:, 0], x)[:, None], 4)",
    "rand(2, 3), [0, 1], 5",
)
write(
    "masked_gather",
    ["5xf32", "3xi32", "3xi1", "3xf32"],
    "3xf32",
    "%all = vector.constant_mask [3] : <2>\n  "
    + masked(
        "vector.gather %a0[%c0] [%1], %all, %3 : tensor<5xf32>, <1>, <2>, <3> into <r>",
        2,
    ),
    "lambda a, i, m, x: np.where(m, a[i], x)",
    "rand(5), [4, 0, 2], [1, 0, 1], rand(3)",
)
write(
    "gather_with_own_mask",
    ["5xf32", "3xi32", "3xi1", "3xf32", "3xi1"],
    "3xf32",
    masked(
        "vector.gather %a0[%c0] [%1], %4, %3 : tensor<5xf32>, <1>, <2>, <3> into <r>", 2
    ),
    "lambda a, i, m, x, n: np.where(m & n, a[i], x)",
    "rand(5), [4, 0, 2], [1, 0, 1], rand(3), [1, 1, 0]",
)
write(
    "scatter_to_tensor",
    ["4xf32", "2xi32", "2xi1", "2xf32"],
    "4xf32",
    "%t = vector.scatter %a0[%c0] [%1], %2, %3 : tensor<4xf32>, <1>, <2>, <3> -> tensor<4xf32>\n  %r = vector.transfer_read %t[%c0], %p0 : tensor<4xf32>, <r>",
    "lambda a, i, m, x: np.append(a[:3], x[0])",
    "rand(4), [3, 0], [1, 0], rand(2)",
)
write(
    "expandload",
    ["4xf32", "4xi1"],
    "4xf32",
    "%b = bufferization.to_buffer %a0 read_only : tensor<4xf32> to memref<4xf32>\n  %r = vector.expandload %b[%c0], %1, %0 : memref<4xf32>, <1>, <0> into <r>",
    "lambda a, m: a[[0, 0, 2, 1]]",
    "rand(4), [0, 1, 0, 1]",
)
write(
    "expandload_of_rank_2",
    ["2x2xf32", "2x2xi1"],
    "2x2xf32",
    "%b = bufferization.to_buffer %a0 read_only : tensor<2x2xf32> to memref<2x2xf32>\n  %r = vector.expandload %b[%c0, %c0], %1, %0 : memref<2x2xf32>, <1>, <0> into <r>",
    "lambda a, m: a",
    "rand(2, 2), [[1, 1], [1, 1]]",
)
write(
    "type_cast",
    ["2x3xf32"],
    "2x3xf32",
    "%b = bufferization.to_buffer %a0 read_only : tensor<2x3xf32> to memref<2x3xf32>\n  %v = vector.type_cast %b : memref<2x3xf32> to memref<vector<2x3xf32>>\n  %r = memref.load %v[] : memref<vector<2x3xf32>>",
    "lambda a: a",
)
write(
    "load_of_rank_0",
    ["3xf32"],
    "xf32",
    "%b = bufferization.to_buffer %a0 read_only : tensor<3xf32> to memref<3xf32>\n  %r = vector.load %b[%c0] : memref<3xf32>, <r>",
    "lambda a: a[0]",
)
write(
    "strided_read",
    ["8xf32"],
    "4xf32",
    "%s = tensor.extract_slice %a0[1] [4] [2] : tensor<8xf32> to tensor<4xf32>\n  %r = vector.transfer_read %s[%c0], %p0 {in_bounds = [true]} : tensor<4xf32>, <r>",
    "lambda a: a[1::2]",
)
