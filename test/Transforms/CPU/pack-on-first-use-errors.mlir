// RUN: rota-opt %s --transform-interpreter --split-input-file --verify-diagnostics=only-expected

!op = !transform.any_op
!m = tensor<?x?xf32>
func.func @f(%a: !m) -> !m {
  %0 = linalg.matmul ins(%a, %a : !m, !m) outs(%a : !m) -> !m
  return %0 : !m
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %0:3 = transform.rota.tile %op [4, 8] : (!op) -> (!op, !op, !op)
    // expected-error @below {{cannot pack the operand: the op writes to this operand}}
    %1:2 = transform.rota.pack_on_first_use %0#0 operand 2 in %0#1 : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
!m = tensor<?x?xf32>
func.func @f(%a: !m) -> !m {
  %0 = linalg.matmul ins(%a, %a : !m, !m) outs(%a : !m) -> !m
  return %0 : !m
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %0:3 = transform.rota.tile %op [4, 8] : (!op) -> (!op, !op, !op)
    // expected-error @below {{each iteration of the loop reads other tiles}}
    %1:2 = transform.rota.pack_on_first_use %0#0 operand 0 in %0#1 : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
!m = tensor<?x?xf32>
func.func @f(%a: !m) -> !m {
  %0 = linalg.matmul ins(%a, %a : !m, !m) outs(%a : !m) -> !m
  return %0 : !m
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %0:3 = transform.rota.tile %op [4, 8] : (!op) -> (!op, !op, !op)
    %1:2 = transform.rota.tile %0#0 [2] : (!op) -> (!op, !op)
    // expected-error @below {{a loop further in reuses the tiles too}}
    %2:2 = transform.rota.pack_on_first_use %1#0 operand 1 in %0#1 : (!op, !op) -> (!op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%a: tensor<4xf32>, %n: i32) -> tensor<4xf32> {
  %0 = scf.for %i = %n to %n step %n iter_args(%t = %a) -> tensor<4xf32> : i32 {
    %1 = linalg.abs ins(%a : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
    scf.yield %1 : tensor<4xf32>
  } {outer}
  return %0 : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.abs"]} in %payload : (!op) -> !op
    %loop = transform.structured.match attributes {outer} in %payload : (!op) -> !op
    // expected-error @below {{the loop does not count with a signed index}}
    %0:2 = transform.rota.pack_on_first_use %op operand 0 in %loop : (!op, !op) -> (!op, !op)
    transform.yield
  }
}
