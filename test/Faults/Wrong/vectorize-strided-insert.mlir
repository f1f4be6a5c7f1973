// Vectorizes a `tensor.insert_slice` of stride 2. Stock MLIR exits 0 but ignores the stride and writes
// the elements side by side.

// RUN: not rota apply %s 2>&1 | FileCheck %s --check-prefix=GUARDED
// RUN: not rota check %s --unchecked 2>&1 | FileCheck %s

func.func @main(%a: tensor<4xf32>, %b: tensor<8xf32>) -> tensor<8xf32> {
  %r = tensor.insert_slice %a into %b[0] [4] [2] : tensor<4xf32> into tensor<8xf32>
  return %r : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["tensor.insert_slice"]} in %root : (!transform.any_op) -> !transform.any_op
    // GUARDED: :[[@LINE+3]]:{{[0-9]+}}: error: cannot vectorize: stock would ignore the stride of 2 in dimension 0
    // CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: 'transform.structured.vectorize' is the first step after which the kernel is wrong
    // CHECK: error: mismatch
    transform.structured.vectorize %op : !transform.any_op
    transform.yield
  }
}
