// Merges a handle with itself 32 times without `deduplicate`. Stock MLIR doubles the handle each time
// and aborts, out of memory, under a 3 GB limit.

// RUN: not rota apply %s 2>&1 | FileCheck %s
// RUN: not rota apply %s --unchecked 2>&1 | FileCheck %s

func.func @main(%a: tensor<8x12xf32>, %b: tensor<12x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x12xf32>, tensor<12x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %h0 = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %h1 = transform.merge_handles %h0, %h0 : !transform.any_op
    %h2 = transform.merge_handles %h1, %h1 : !transform.any_op
    %h3 = transform.merge_handles %h2, %h2 : !transform.any_op
    %h4 = transform.merge_handles %h3, %h3 : !transform.any_op
    %h5 = transform.merge_handles %h4, %h4 : !transform.any_op
    %h6 = transform.merge_handles %h5, %h5 : !transform.any_op
    %h7 = transform.merge_handles %h6, %h6 : !transform.any_op
    %h8 = transform.merge_handles %h7, %h7 : !transform.any_op
    %h9 = transform.merge_handles %h8, %h8 : !transform.any_op
    %h10 = transform.merge_handles %h9, %h9 : !transform.any_op
    %h11 = transform.merge_handles %h10, %h10 : !transform.any_op
    %h12 = transform.merge_handles %h11, %h11 : !transform.any_op
    %h13 = transform.merge_handles %h12, %h12 : !transform.any_op
    %h14 = transform.merge_handles %h13, %h13 : !transform.any_op
    %h15 = transform.merge_handles %h14, %h14 : !transform.any_op
    %h16 = transform.merge_handles %h15, %h15 : !transform.any_op
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this step needs a handle of 131072 entries, over the limit of 100000
    %h17 = transform.merge_handles %h16, %h16 : !transform.any_op
    %h18 = transform.merge_handles %h17, %h17 : !transform.any_op
    %h19 = transform.merge_handles %h18, %h18 : !transform.any_op
    %h20 = transform.merge_handles %h19, %h19 : !transform.any_op
    %h21 = transform.merge_handles %h20, %h20 : !transform.any_op
    %h22 = transform.merge_handles %h21, %h21 : !transform.any_op
    %h23 = transform.merge_handles %h22, %h22 : !transform.any_op
    %h24 = transform.merge_handles %h23, %h23 : !transform.any_op
    %h25 = transform.merge_handles %h24, %h24 : !transform.any_op
    %h26 = transform.merge_handles %h25, %h25 : !transform.any_op
    %h27 = transform.merge_handles %h26, %h26 : !transform.any_op
    %h28 = transform.merge_handles %h27, %h27 : !transform.any_op
    %h29 = transform.merge_handles %h28, %h28 : !transform.any_op
    %h30 = transform.merge_handles %h29, %h29 : !transform.any_op
    %h31 = transform.merge_handles %h30, %h30 : !transform.any_op
    %h32 = transform.merge_handles %h31, %h31 : !transform.any_op
    transform.yield
  }
}
