// An argument is packed when the kernel runs, and a constant now.

// RUN: rota apply %s | FileCheck %s
// RUN: %python -m check_each %s

!op = !transform.any_op
!a = tensor<13x9xf32>
!b = tensor<9x21xf32>
!c = tensor<13x21xf32>

// CHECK: affine_map<(d0, d1, d2) -> (d1 floordiv 8, d2, d1 mod 8)>
// CHECK-LABEL: func @layer
// CHECK: %[[PANELS:.*]] = linalg.generic {{.*}} outs(%{{.*}} : tensor<3x9x8xf32>)
// CHECK: linalg.generic {{.*}} ins(%arg0, %[[PANELS]]
func.func @layer(%a: !a, %b: !b) -> !c {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !c
  %start = linalg.fill ins(%zero : f32) outs(%empty : !c) -> !c
  %c = linalg.matmul ins(%a, %b : !a, !b) outs(%start : !c) -> !c
  %d = linalg.negf ins(%c : !c) outs(%empty : !c) -> !c
  return %d : !c
}

// CHECK-LABEL: func @weights
// CHECK: %[[PANELS:.*]] = arith.constant dense<{{.*}}1.0{{.*}}2.0{{.*}}3.0{{.*}}4.0{{.*}}> : tensor<1x2x8xf32>
// CHECK-NEXT: linalg.generic {{.*}} ins(%arg0, %[[PANELS]]
func.func @weights(%a: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %b = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %c = linalg.matmul ins(%a, %b : tensor<2x2xf32>, tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %c : tensor<2x2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %all = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    transform.foreach %all : !op {
    ^bb0(%op: !op):
      transform.rota.pack_panels %op operand 1 loop 1 width 8 : (!op) -> (!op, !op)
    }
    transform.yield
  }
}
