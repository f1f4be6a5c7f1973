// Only a block of the scores exists, with the queries last.

// RUN: rota apply %s | FileCheck %s
// RUN: %python -m check_each %s

!op = !transform.any_op
!a = tensor<13x9xf32>
!b = tensor<9x21xf32>
!c = tensor<13x21xf32>

// CHECK-LABEL: func @attention
// CHECK-NOT: tensor<13x21xf32>
// CHECK: scf.for %{{.*}} = %c0{{.*}} to %c21{{.*}} step %c8
// CHECK:   tensor.empty(%{{.*}}) : tensor<?x13xf32>
// CHECK:   math.exp
// CHECK:   scf.yield
// CHECK: arith.divf
// CHECK-NOT: tensor<13x21xf32>
func.func @attention(%a: !a, %b: !b, %values: tensor<21x9xf32>) -> !a {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !c
  %start = linalg.fill ins(%zero : f32) outs(%empty : !c) -> !c
  %c = linalg.matmul ins(%a, %b : !a, !b) outs(%start : !c) -> !c
  %weights = linalg.softmax dimension(1) ins(%c : !c) outs(%empty : !c) -> !c
  %zeros = linalg.fill ins(%zero : f32) outs(%a : !a) -> !a
  %result = linalg.matmul ins(%weights, %values : !c, tensor<21x9xf32>) outs(%zeros : !a) -> !a
  return %result : !a
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %all = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %op = transform.rota.filter %all "op.attention" : (!op) -> !op
    transform.rota.online_softmax %op block 8 along 0 : (!op) -> !op
    transform.apply_dce to %payload : !op
    transform.yield
  }
}
