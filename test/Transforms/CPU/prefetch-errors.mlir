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
    // expected-error @below {{cannot prefetch: the op has no operand 3}}
    transform.rota.prefetch %op operand 3 offsets [0, 0] sizes [1, 1] locality 3 : (!op) -> ()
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
    // expected-error @below {{operand 0 is no tensor}}
    transform.rota.prefetch %op operand 0 offsets [0, 0] sizes [1, 1] locality 3 : (!op) -> ()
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
    // expected-error @below {{the window does not have the operand's rank}}
    transform.rota.prefetch %op operand 0 offsets [0] sizes [1, 1] locality 3 : (!op) -> ()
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
    // expected-error @below {{the locality is not 0, 1, 2 or 3}}
    transform.rota.prefetch %op operand 0 offsets [0, 0] sizes [1, 1] locality 4 : (!op) -> ()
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
    // expected-error @below {{the window's size is out of range}}
    transform.rota.prefetch %op operand 0 offsets [0, 0] sizes [257, 1] locality 3 : (!op) -> ()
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
    // expected-error @below {{the window's size is out of range}}
    transform.rota.prefetch %op operand 0 offsets [0, 0] sizes [1, -1] locality 3 : (!op) -> ()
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
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %0:2 = transform.rota.tile parallel %matmul [4] : (!op) -> (!op, !op)
    %op = transform.structured.match ops{["tensor.parallel_insert_slice"]} in %payload : (!op) -> !op
    // expected-error @below {{no other op may stand beside this one}}
    transform.rota.prefetch %op operand 0 offsets [0, 0] sizes [1, 1] locality 3 : (!op) -> ()
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%a: tensor<4x4x!gpu.async.token>) -> tensor<4x4x!gpu.async.token> {
  return %a : tensor<4x4x!gpu.async.token>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.return"]} in %payload : (!op) -> !op
    // expected-error @below {{the size of an element is unknown}}
    transform.rota.prefetch %op operand 0 offsets [0, 0] sizes [1, 1] locality 3 : (!op) -> ()
    transform.yield
  }
}
