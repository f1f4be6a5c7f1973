// Calls `tile_using_forall` with a thread count of -2. Stock MLIR dies with SIGSEGV.

// RUN: not rota apply %s 2>&1 | FileCheck %s --check-prefix=GUARDED
// RUN: not rota apply %s --unchecked 2>&1 | FileCheck %s

func.func @main(%a: tensor<8x12xf32>, %b: tensor<12x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x12xf32>, tensor<12x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    // GUARDED: :[[@LINE+2]]:{{[0-9]+}}: error: cannot tile in parallel: sizes and counts cannot be negative
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: crashed while running 'transform.structured.tile_using_forall'
    %t, %l = transform.structured.tile_using_forall %op num_threads [-2, 0, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
