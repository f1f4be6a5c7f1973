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
    // expected-error @below {{cannot pack the operand: the op has no operand 3}}
    %1:3 = transform.rota.pack_operand %0#0 operand 3 before %0#1 : (!op, !op) -> (!op, !op, !op)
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
    // expected-error @below {{operand 0 is no tensor}}
    %1:3 = transform.rota.pack_operand %0#0 operand 0 before %0#1 : (!op, !op) -> (!op, !op, !op)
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
    // expected-error @below {{the op writes to this operand}}
    %1:3 = transform.rota.pack_operand %0#0 operand 2 before %0#1 : (!op, !op) -> (!op, !op, !op)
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
    // expected-error @below {{the layout is no order of the operand's dimensions}}
    %1:3 = transform.rota.pack_operand %0#0 operand 0 before %0#1 layout [1, 1] : (!op, !op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
!v = tensor<?xf32>
func.func @f(%a: !v, %n: index) -> !v {
  %0 = scf.for %i = %n to %n step %n iter_args(%t = %a) -> !v {
    %1 = linalg.negf ins(%t : !v) outs(%t : !v) -> !v
    scf.yield %1 : !v
  } {outer}
  %2 = linalg.abs ins(%0 : !v) outs(%0 : !v) -> !v
  return %2 : !v
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.abs"]} in %payload : (!op) -> !op
    %loop = transform.structured.match attributes {outer} in %payload : (!op) -> !op
    // expected-error @below {{the loop does not enclose the op}}
    %0:3 = transform.rota.pack_operand %op operand 0 before %loop : (!op, !op) -> (!op, !op, !op)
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
    %0:2 = transform.rota.tile %op [4] : (!op) -> (!op, !op)
    %1:2 = transform.rota.tile parallel %0#0 [0, 4] : (!op) -> (!op, !op)
    // expected-error @below {{a 'scf.forall' lies between the loop and the op}}
    %2:3 = transform.rota.pack_operand %1#0 operand 1 before %0#1 : (!op, !op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
!m = tensor<?x?xf32>
func.func @f(%a: !m) -> !m {
  %0 = linalg.map { math.exp } ins(%a : !m) outs(%a : !m)
  return %0 : !m
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.map"]} in %payload : (!op) -> !op
    %0:3 = transform.rota.tile %op [4, 8] : (!op) -> (!op, !op, !op)
    // expected-error @below {{a linalg.map cannot read another layout}}
    %1:3 = transform.rota.pack_operand %0#0 operand 0 before %0#1 layout [1, 0] : (!op, !op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
func.func @f(%a: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  %0 = scf.for %i = %n to %n step %n iter_args(%t = %a) -> tensor<4xf32> {
    %1 = linalg.abs ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>
    scf.yield %1 : tensor<4xf32>
  } {outer}
  return %0 : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.abs"]} in %payload : (!op) -> !op
    %loop = transform.structured.match attributes {outer} in %payload : (!op) -> !op
    // expected-error @below {{the operand depends on a value that the loop computes or carries}}
    %0:3 = transform.rota.pack_operand %op operand 0 before %loop : (!op, !op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
!v = tensor<?xf32>
func.func @f(%a: !v, %n: index) -> !v {
  %0 = scf.for %i = %n to %n step %n iter_args(%t = %a) -> !v {
    %growing = tensor.extract_slice %a[0] [%i] [1] : !v to !v
    %1 = linalg.abs ins(%growing : !v) outs(%t : !v) -> !v
    scf.yield %1 : !v
  } {outer}
  return %0 : !v
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.abs"]} in %payload : (!op) -> !op
    %loop = transform.structured.match attributes {outer} in %payload : (!op) -> !op
    // expected-error @below {{the tile's size has no bound before the chosen loop}}
    %0:3 = transform.rota.pack_operand %op operand 0 before %loop : (!op, !op) -> (!op, !op, !op)
    transform.yield
  }
}

// -----

!op = !transform.any_op
!v = tensor<?xf32>
func.func @f(%a: !v, %n: index) -> !v {
  %0 = scf.for %i = %n to %n step %n iter_args(%t = %a) -> !v {
    %1 = scf.for %j = %n to %i step %n iter_args(%u = %t) -> !v {
      %part = tensor.extract_slice %a[%j] [%n] [1] : !v to !v
      %2 = linalg.abs ins(%part : !v) outs(%u : !v) -> !v
      scf.yield %2 : !v
    }
    scf.yield %1 : !v
  } {outer}
  return %0 : !v
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.abs"]} in %payload : (!op) -> !op
    %loop = transform.structured.match attributes {outer} in %payload : (!op) -> !op
    // expected-error @below {{the number of tiles along this loop has no bound}}
    %0:3 = transform.rota.pack_operand %op operand 0 before %loop : (!op, !op) -> (!op, !op, !op)
    transform.yield
  }
}
