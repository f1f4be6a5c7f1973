// Runs `one-shot-bufferize` with `copy-before-write` across a function call. Stock MLIR usually dies
// with SIGSEGV and sometimes hangs.

// RUN: not rota apply %s 2>&1 | FileCheck %s --check-prefix=GUARDED
// Without the guard, what stock does depends on freed memory.

func.func private @step(%a: tensor<8x12xf32>, %b: tensor<12x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x12xf32>, tensor<12x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}
func.func @main(%a: tensor<8x12xf32>, %b: tensor<12x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = func.call @step(%a, %b, %c) : (tensor<8x12xf32>, tensor<12x6xf32>, tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %m = transform.get_parent_op %f {deduplicate} : (!transform.any_op) -> !transform.any_op
    // GUARDED: :[[@LINE+1]]:{{[0-9]+}}: error: cannot run the pass: it crashes on a call with tensors in a function that it does not analyze
    %b = transform.apply_registered_pass "one-shot-bufferize" with options = {"bufferize-function-boundaries" = true, "copy-before-write" = true} to %m : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
