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
    // expected-error @below {{cannot run the loop on threads: expected scf.forall ops, but found a 'scf.for'}}
    transform.rota.run_on_threads %0#1 : !op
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
    %0:2 = transform.structured.tile_using_forall %op tile_sizes [4] (mapping = [#gpu.block<x>]) : (!op) -> (!op, !op)
    // expected-error @below {{the loop is already mapped to something else}}
    transform.rota.run_on_threads %0#1 : !op
    transform.yield
  }
}
