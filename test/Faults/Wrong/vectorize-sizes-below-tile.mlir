// Tiles 8 matmul rows by 5, then vectorizes with room for only 4 rows. Stock MLIR exits 0 and the
// fifth row is never computed.

// RUN: not rota apply %s 2>&1 | FileCheck %s --check-prefix=GUARDED
// RUN: not rota check %s --unchecked 2>&1 | FileCheck %s

func.func @main(%a: tensor<8x8xf32>, %b: tensor<8x8xf32>, %c: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x8xf32>, tensor<8x8xf32>) outs(%c : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %r : tensor<8x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %t, %l = transform.structured.tile_using_for %op tile_sizes [5, 0, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    // GUARDED: :[[@LINE+3]]:{{[0-9]+}}: error: cannot vectorize: vector size 4 is below the tile: dimension 0 has 5 elements
    // CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: 'transform.structured.vectorize' is the first step after which the kernel is wrong
    // CHECK: error: mismatch
    transform.structured.vectorize %t vector_sizes [4, 8, 8] : !transform.any_op
    transform.yield
  }
}
