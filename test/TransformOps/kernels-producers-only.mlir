// With `producers_only`, a consumer stays outside even if it is among the ops to absorb.

// RUN: rota apply %s | FileCheck %s
// RUN: rota check %s

!op = !transform.any_op

// CHECK: %[[KERNEL:.+]] = rota.kernel
// CHECK: linalg.negf
// CHECK-NEXT: linalg.abs
// CHECK-NEXT: rota.yield
// CHECK: linalg.negf ins(%[[KERNEL]] :
func.func @f(%x: tensor<4xf32>) -> tensor<4xf32> {
  %before = linalg.negf ins(%x : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %root = linalg.abs ins(%before : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  %after = linalg.negf ins(%root : tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %after : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %root = transform.structured.match ops{["linalg.abs"]} in %payload : (!op) -> !op
    %others = transform.structured.match ops{["linalg.negf"]} in %payload : (!op) -> !op
    transform.rota.cut_kernels %root absorbing %others {producers_only} : (!op, !op) -> !op
    transform.yield
  }
}
