// Passes the string parameter "4" as a tile size. Stock MLIR dies with SIGSEGV.

// Unguarded, the stock op's behavior is undefined, and differs under ASan.
// UNSUPPORTED: sanitizers

// RUN: not rota apply %s 2>&1 | FileCheck %s --check-prefix=GUARDED
// RUN: not rota apply %s --unchecked 2>&1 | FileCheck %s

func.func @main(%a: tensor<8x12xf32>, %b: tensor<12x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x12xf32>, tensor<12x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %n = transform.param.constant "4" -> !transform.any_param
    // GUARDED: :[[@LINE+2]]:{{[0-9]+}}: error: cannot tile: sizes must be integers, but one is "4"
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: crashed while running 'transform.structured.tile_using_for'
    %t, %l = transform.structured.tile_using_for %op tile_sizes [%n] : (!transform.any_op, !transform.any_param) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
