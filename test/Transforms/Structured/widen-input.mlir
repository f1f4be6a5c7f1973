// The conversion leaves the inner loop.

// RUN: rota apply %s | FileCheck %s
// RUN: %python -m check_each %s

!op = !transform.any_op
!a = tensor<13x9xf16>
!b = tensor<9x21xf16>
!c = tensor<13x21xf32>

// CHECK: %[[WIDE:.*]] = linalg.generic {{.*}} outs(%{{.*}} : tensor<13x9xf32>)
// CHECK:   arith.extf
// CHECK: linalg.generic {{.*}} ins(%[[WIDE]], %arg1
// CHECK-COUNT-1: arith.extf
// CHECK-NOT: arith.extf
func.func @narrow(%a: !a, %b: !b, %start: !c) -> !c {
  %c = linalg.matmul ins(%a, %b : !a, !b) outs(%start : !c) -> !c
  return %c : !c
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    transform.rota.widen_input %op operand 0 : (!op) -> (!op, !op)
    transform.yield
  }
}
