// RUN: rota-opt %s --transform-interpreter --split-input-file --verify-diagnostics=only-expected

!op = !transform.any_op
func.func private @f()

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %payload : (!op) -> !op
    // expected-error @below {{cannot split by size: expected linalg ops, but found a 'func.func'}}
    %0:2 = transform.rota.split_by_size %op dimension 0 at_most 4 : (!op) -> (!op, !op)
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
    // expected-error @below {{the op has no dimension -1}}
    %0:2 = transform.rota.split_by_size %op dimension -1 at_most 4 : (!op) -> (!op, !op)
    transform.yield
  }
}
