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
    // expected-error @below {{cannot interchange the loops: the second loop is not directly in the first}}
    transform.rota.interchange_loops %0#2, %0#1 : !op, !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
!buffer = memref<?x?xf32>
func.func @f(%a: !buffer, %c: !buffer) {
  linalg.matmul ins(%a, %a : !buffer, !buffer) outs(%c : !buffer)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %0:3 = transform.rota.tile %op [4, 8] : (!op) -> (!op, !op, !op)
    // expected-error @below {{the loops have side effects}}
    transform.rota.interchange_loops %0#1, %0#2 : !op, !op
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
    %0:2 = transform.rota.tile %op [8] : (!op) -> (!op, !op)
    %1:2 = transform.rota.tile %0#0 [4] : (!op) -> (!op, !op)
    // expected-error @below {{the inner loop's bounds change with the outer loop}}
    transform.rota.interchange_loops %0#1, %1#1 : !op, !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
!m = tensor<?x?xf32>
func.func @f(%a: !m, %x: f32) -> !m {
  %start = linalg.fill ins(%x : f32) outs(%a : !m) -> !m
  %0 = linalg.matmul ins(%a, %a : !m, !m) outs(%start : !m) -> !m
  return %0 : !m
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %0:2 = transform.rota.tile %op [8] : (!op) -> (!op, !op)
    %1:2 = transform.rota.tile %0#0 [0, 0, 4] : (!op) -> (!op, !op)
    // expected-error @below {{the outer loop does more than run the inner loop}}
    transform.rota.interchange_loops %0#1, %1#1 : !op, !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
!m = tensor<?x?xf32>
func.func @f(%a: !m, %sum: tensor<f32>) -> tensor<f32> {
  %0 = linalg.reduce { arith.addf } ins(%a : !m) outs(%sum : tensor<f32>) dimensions = [0, 1]
  return %0 : tensor<f32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.reduce"]} in %payload : (!op) -> !op
    %0:3 = transform.rota.tile %op [4, 8] : (!op) -> (!op, !op, !op)
    // expected-error @below {{iterations may depend on each other along both loops}}
    transform.rota.interchange_loops %0#1, %0#2 : !op, !op
    transform.yield
  }
}
