// Vectorizes a 2048x2048x2048 matmul without tiling it, then lowers the reduction. Stock MLIR unrolls
// it element by element until memory runs out (SIGSEGV after about 20 s under a 3 GB limit).

// RUN: not rota apply %s 2>&1 | FileCheck %s
// RUN: not rota apply %s --unchecked 2>&1 | FileCheck %s

func.func @main(%a: tensor<2048x2048xf32>, %b: tensor<2048x2048xf32>, %c: tensor<2048x2048xf32>) -> tensor<2048x2048xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<2048x2048xf32>, tensor<2048x2048xf32>) outs(%c : tensor<2048x2048xf32>) -> tensor<2048x2048xf32>
  return %r : tensor<2048x2048xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this step leaves a vector of 8589934592 elements, over the limit of 1048576
    transform.structured.vectorize %op : !transform.any_op
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.vector.lower_multi_reduction lowering_strategy = "innerreduction"
    } : !transform.any_op
    transform.yield
  }
}
