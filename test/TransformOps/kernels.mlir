// RUN: rota apply %s | FileCheck %s
// RUN: rota check %s
// RUN: rota apply %s --entry-point round_trip | FileCheck %s --check-prefix=INLINED
// RUN: rota check %s --entry-point round_trip

// The shared fill is copied into both kernels. The sum needs the second product, so it cannot join the first.
// CHECK-LABEL: func @two_products
// CHECK-NOT: linalg.
// CHECK: %[[FIRST:.+]] = rota.kernel(%arg0, %arg1)
// CHECK:   tensor.empty
// CHECK:   linalg.fill
// CHECK:   linalg.matmul {rota.root}
// CHECK:   %[[NEGATED:.+]] = linalg.negf
// CHECK:   rota.yield %[[NEGATED]] :
// CHECK: %[[SECOND:.+]] = rota.kernel(%arg1, %arg0, %[[FIRST]])
// CHECK:   linalg.fill
// CHECK:   linalg.matmul {rota.root}
// CHECK:   linalg.add
// CHECK:   rota.yield
// CHECK: return %[[SECOND]]

// INLINED-NOT: rota.{{kernel|root}}
// INLINED: linalg.matmul ins
// INLINED: linalg.matmul ins
// INLINED: linalg.add {test.kept}
// INLINED-NOT: rota.yield
func.func @two_products(%a: tensor<8x8xf32>, %b: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %one = arith.constant 1.0 : f32
  %empty = tensor.empty() : tensor<8x8xf32>
  %ones = linalg.fill ins(%one : f32) outs(%empty : tensor<8x8xf32>) -> tensor<8x8xf32>
  %ab = linalg.matmul ins(%a, %b : tensor<8x8xf32>, tensor<8x8xf32>) outs(%ones : tensor<8x8xf32>) -> tensor<8x8xf32>
  %ba = linalg.matmul ins(%b, %a : tensor<8x8xf32>, tensor<8x8xf32>) outs(%ones : tensor<8x8xf32>) -> tensor<8x8xf32>
  %negated = linalg.negf ins(%ab : tensor<8x8xf32>) outs(%empty : tensor<8x8xf32>) -> tensor<8x8xf32>
  %sum = linalg.add ins(%negated, %ba : tensor<8x8xf32>, tensor<8x8xf32>) outs(%empty : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %sum : tensor<8x8xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %roots = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %others = transform.structured.match interface{LinalgOp} in %payload : (!op) -> !op
    transform.rota.cut_kernels %roots absorbing %others : (!op, !op) -> !op
    transform.yield
  }

  transform.named_sequence @round_trip(%payload: !op {transform.readonly}) {
    transform.include @__transform_main failures(propagate) (%payload) : (!op) -> ()
    %sum = transform.structured.match ops{["linalg.add"]} in %payload : (!op) -> !op
    transform.rota.inline_kernels %payload : !op
    transform.annotate %sum "test.kept" : !op
    transform.yield
  }
}
