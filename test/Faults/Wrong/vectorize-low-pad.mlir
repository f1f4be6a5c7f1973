// Vectorizes a `tensor.pad` that has 2 elements of low padding. Stock MLIR exits 0 but ignores the low
// padding, so the data starts at position 0.

// RUN: not rota apply %s 2>&1 | FileCheck %s --check-prefix=GUARDED
// RUN: not rota check %s --unchecked 2>&1 | FileCheck %s

func.func @main(%a: tensor<5xf32>) -> tensor<8xf32> {
  %fill = arith.constant 1.0 : f32
  %p = tensor.pad %a low[2] high[1] {
  ^bb0(%i0: index):
    tensor.yield %fill : f32
  } : tensor<5xf32> to tensor<8xf32>
  return %p : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["tensor.pad"]} in %root : (!transform.any_op) -> !transform.any_op
    // GUARDED: :[[@LINE+3]]:{{[0-9]+}}: error: cannot vectorize: stock would ignore the low padding of 2 in dimension 0
    // CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: 'transform.structured.vectorize' is the first step after which the kernel is wrong
    // CHECK: error: mismatch
    transform.structured.vectorize %op vector_sizes [8] : !transform.any_op
    transform.yield
  }
}
