// Passes the parameter `4.0 : f32` as a tile size to `tile_using_forall`. Stock MLIR exits 0 with a
// garbage tile size; in the observed run the loop had no iterations and the matmul vanished.

// RUN: not rota apply %s 2>&1 | FileCheck %s --check-prefix=GUARDED
// RUN: not rota check %s --unchecked 2>&1 | FileCheck %s

func.func @main(%a: tensor<8x12xf32>, %b: tensor<12x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x12xf32>, tensor<12x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %n = transform.param.constant 4.0 : f32 -> !transform.any_param
    // GUARDED: :[[@LINE+3]]:{{[0-9]+}}: error: cannot tile in parallel: sizes must be integers, but one is 4.000000e+00 : f32
    // CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: 'transform.structured.tile_using_forall' is the first step after which the kernel is wrong
    // CHECK: error: mismatch
    %t, %l = transform.structured.tile_using_forall %op tile_sizes [%n] : (!transform.any_op, !transform.any_param) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
