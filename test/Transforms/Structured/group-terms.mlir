// Nine signed bytes are two words and one term, and need a correction.

// RUN: rota apply %s | FileCheck %s
// RUN: %python -m check_each %s

!op = !transform.any_op
!a = tensor<13x9xi8>
!b = tensor<9x21xi8>
!c = tensor<13x21xi32>

// CHECK: linalg.generic {{.*}} outs(%{{.*}} : tensor<13x2xi32>)
// CHECK: linalg.generic {{.*}} outs(%{{.*}} : tensor<2x21xi32>)
// CHECK: linalg.generic {{.*}} outs(%{{.*}} : tensor<21xi32>)
// CHECK: linalg.matmul ins({{.*}} : tensor<13x1xi8>, tensor<1x21xi8>)
// CHECK: rota.word_dot {{.*}} terms 4 : i32
// CHECK: arith.subi
func.func @narrow(%a: !a, %b: !b, %start: !c) -> !c {
  %c = linalg.matmul ins(%a, %b : !a, !b) outs(%start : !c) -> !c
  return %c : !c
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    transform.rota.group_terms %op by 4 : (!op) -> (!op, !op)
    transform.yield
  }
}
