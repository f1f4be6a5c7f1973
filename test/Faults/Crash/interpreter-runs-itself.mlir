// Runs the `transform-interpreter` pass from inside the schedule. Stock MLIR (`mlir-opt`, schedule
// preloaded as a library) dies with SIGSEGV.

// RUN: not rota apply %s 2>&1 | FileCheck %s
// RUN: not rota apply %s --unchecked 2>&1 | FileCheck %s

func.func @main(%a: tensor<8x12xf32>, %b: tensor<12x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x12xf32>, tensor<12x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %m = transform.get_parent_op %f : (!transform.any_op) -> !transform.any_op
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: a schedule cannot run the interpreter, as that recursion would start the schedule again
    %b = transform.apply_registered_pass "transform-interpreter" to %m : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
