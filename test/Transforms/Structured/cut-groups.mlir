// A kernel takes its epilogue, even past an assert and an operand that is computed later.

// RUN: rota apply %s | FileCheck %s
// RUN: %python -m check_each %s

!op = !transform.any_op
!a = tensor<13x9xf32>
!b = tensor<9x21xf32>
!c = tensor<13x21xf32>

// CHECK-LABEL: func @late_operand
// CHECK: cf.assert
// CHECK: linalg.matmul
// CHECK-NEXT: rota.kernel
// CHECK:   linalg.fill
// CHECK:   linalg.matmul {rota.root, wanted}
// CHECK:   linalg.add
// CHECK:   rota.yield
func.func @late_operand(%a: !a, %b: !b, %other: !c) -> !c {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !c
  %start = linalg.fill ins(%zero : f32) outs(%empty : !c) -> !c
  %c = linalg.matmul {wanted} ins(%a, %b : !a, !b) outs(%start : !c) -> !c
  %true = arith.constant true
  cf.assert %true, "holds"
  %late = linalg.matmul ins(%a, %b : !a, !b) outs(%other : !c) -> !c
  %d = linalg.add ins(%c, %late : !c, !c) outs(%empty : !c) -> !c
  return %d : !c
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %root = transform.structured.match attributes {wanted} in %payload : (!op) -> !op
    %all = transform.structured.match interface{LinalgOp} in %payload : (!op) -> !op
    %maps = transform.rota.filter %all "op.elementwise" : (!op) -> !op
    transform.rota.cut_groups %root absorbing %maps : (!op, !op) -> !op
    transform.yield
  }
}
