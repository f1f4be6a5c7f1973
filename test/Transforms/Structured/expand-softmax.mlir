// The exponentials are computed once, and scaled in place.

// RUN: rota apply %s | FileCheck %s
// RUN: %python -m check_each %s

!op = !transform.any_op
!c = tensor<13x21xf32>

// CHECK: arith.maxnumf
// CHECK: %[[POWERS:.*]] = linalg.generic {{.*}} outs(%arg0
// CHECK:   math.exp
// CHECK: arith.addf
// CHECK: linalg.generic {{.*}} outs(%[[POWERS]]
// CHECK:   arith.mulf
func.func @softmax(%x: !c) -> !c {
  %y = linalg.softmax dimension(1) ins(%x : !c) outs(%x : !c) -> !c
  return %y : !c
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %payload : (!op) -> !op
    transform.rota.expand_softmax %op : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}
