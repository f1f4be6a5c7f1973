// Uses `structured.match` inside the matcher given to `collect_matching`. Stock MLIR prints an error
// about the matcher and then dies with SIGSEGV.

// Unguarded, the stock op's behavior is undefined, and differs under ASan.
// UNSUPPORTED: sanitizers

// RUN: not rota apply %s 2>&1 | FileCheck %s --check-prefix=GUARDED
// RUN: not rota apply %s --unchecked 2>&1 | FileCheck %s

func.func @main(%a: tensor<8x12xf32>, %b: tensor<12x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x12xf32>, tensor<12x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_wanted(%h: !transform.any_op {transform.readonly}) -> !transform.any_op {
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: expected operations in the match part to implement MatchOpInterface
    %m = transform.structured.match ops{["linalg.matmul"]} in %h : (!transform.any_op) -> !transform.any_op
    transform.yield %m : !transform.any_op
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // GUARDED: :[[@LINE+1]]:{{[0-9]+}}: error: cannot collect the matching ops: the matcher holds 'transform.structured.match'
    %all = transform.collect_matching @is_wanted in %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
