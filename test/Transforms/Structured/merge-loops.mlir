// Loops that every operand keeps together become one.

// RUN: rota apply %s | FileCheck %s
// RUN: %python -m check_each %s

!op = !transform.any_op
!c = tensor<13x21xf32>

// CHECK: linalg.generic {{.*}} ins(%{{.*}} : tensor<273xf32>)
func.func @negated(%x: !c) -> !c {
  %y = linalg.negf ins(%x : !c) outs(%x : !c) -> !c
  return %y : !c
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.negf"]} in %payload : (!op) -> !op
    transform.rota.merge_loops %op : (!op) -> !op
    transform.yield
  }
}
