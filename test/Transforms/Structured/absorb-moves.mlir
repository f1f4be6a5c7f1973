// A transposed input is read where it lies.

// RUN: rota apply %s | FileCheck %s
// RUN: %python -m check_each %s

!op = !transform.any_op
!a = tensor<13x9xf32>
!b = tensor<9x21xf32>
!c = tensor<13x21xf32>

// CHECK: affine_map<(d0, d1, d2) -> (d1, d2)>
// CHECK-NOT: linalg.transpose
// CHECK: linalg.generic {{.*}} ins(%arg0, %arg1
func.func @turned(%a: !a, %w: tensor<21x9xf32>, %start: !c) -> !c {
  %empty = tensor.empty() : !b
  %b = linalg.transpose ins(%w : tensor<21x9xf32>) outs(%empty : !b) permutation = [1, 0]
  %c = linalg.matmul ins(%a, %b : !a, !b) outs(%start : !c) -> !c
  return %c : !c
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    transform.rota.absorb_moves %op : (!op) -> !op
    transform.yield
  }
}
