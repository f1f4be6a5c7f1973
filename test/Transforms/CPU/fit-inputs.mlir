// RUN: rota apply %s | FileCheck %s
// RUN: rota check %s --shape 5x7 --shape 5x9
// RUN: not rota apply %s --entry-point wrong_op 2>&1 | FileCheck %s --check-prefix=KIND
// KIND: expected linalg ops, but found a 'builtin.module'

// The rows take their number from C. The columns agree already, and C lacks the sum's loop.
// CHECK: %[[ROWS:.+]] = tensor.dim %arg2
// CHECK: %[[A:.+]] = tensor.extract_slice %arg0[0, 0] [%[[ROWS]], %{{.+}}] [1, 1]
// CHECK: linalg.matmul ins(%[[A]], %arg1 :
func.func @matmul(%a: tensor<?x?xf32>, %b: tensor<7x9xf32>, %c: tensor<?x9xf32>) -> tensor<?x9xf32> {
  %d = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<7x9xf32>) outs(%c : tensor<?x9xf32>) -> tensor<?x9xf32>
  return %d : tensor<?x9xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    transform.rota.fit_inputs %matmul : !op
    transform.yield
  }

  transform.named_sequence @wrong_op(%payload: !op {transform.readonly}) {
    transform.rota.fit_inputs %payload : !op
    transform.yield
  }
}
