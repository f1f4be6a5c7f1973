// RUN: rota-opt %s --transform-interpreter --split-input-file --verify-diagnostics=only-expected

!op = !transform.any_op
func.func private @f()

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %payload : (!op) -> !op
    // expected-error @below {{cannot split the tiles: expected linalg ops, but found a 'func.func'}}
    %0:2 = transform.rota.split_full_tiles %op dimension 0 : (!op) -> (!op, !op)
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
    // expected-error @below {{the op has no dimension 3}}
    %0:2 = transform.rota.split_full_tiles %op dimension 3 : (!op) -> (!op, !op)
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
    %0:2 = transform.rota.tile parallel %op [4] : (!op) -> (!op, !op)
    // expected-error @below {{no scf.for tiles dimension 0 of the op}}
    %1:2 = transform.rota.split_full_tiles %0#0 dimension 0 : (!op) -> (!op, !op)
    transform.yield
  }
}
