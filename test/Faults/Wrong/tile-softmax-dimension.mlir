// Tiles `linalg.softmax` along the dimension it normalises. Stock MLIR exits 0 and normalises each
// half row on its own, so a row sums to 2.

// RUN: not rota apply %s 2>&1 | FileCheck %s --check-prefix=GUARDED
// RUN: not rota check %s --unchecked 2>&1 | FileCheck %s

func.func @main(%a: tensor<4x8xf32>, %o: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %r = linalg.softmax dimension(1) ins(%a : tensor<4x8xf32>) outs(%o : tensor<4x8xf32>) -> tensor<4x8xf32>
  return %r : tensor<4x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root : (!transform.any_op) -> !transform.any_op
    // GUARDED: :[[@LINE+3]]:{{[0-9]+}}: error: cannot tile: the softmax normalizes along dimension 1, and each tile would be normalized on its own
    // CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: 'transform.structured.tile_using_for' is the first step after which the kernel is wrong
    // CHECK: error: mismatch
    %t, %l = transform.structured.tile_using_for %op tile_sizes [0, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
