// Pads a matmul dimension to a multiple of 0. Stock MLIR dies with SIGFPE.

// RUN: not rota apply %s 2>&1 | FileCheck %s --check-prefix=GUARDED
// RUN: not rota apply %s --unchecked 2>&1 | FileCheck %s

func.func @main(%a: tensor<8x12xf32>, %b: tensor<12x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x12xf32>, tensor<12x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    // GUARDED: :[[@LINE+2]]:{{[0-9]+}}: error: cannot pad: a multiple must be positive, but is 0
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: crashed while running 'transform.structured.pad'
    %p, %q, %c = transform.structured.pad %op pad_to_multiple_of [0] {padding_dimensions = [0]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
