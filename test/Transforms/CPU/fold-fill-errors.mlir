// RUN: rota-opt %s --transform-interpreter --split-input-file --verify-diagnostics=only-expected

!op = !transform.any_op
func.func private @f()

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %op = transform.structured.match ops{["func.func"]} in %payload : (!op) -> !op
    // expected-error @below {{cannot fold the fill: expected one scf.for, but found a 'func.func'}}
    transform.rota.fold_fill_into_loop %op : !op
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
    %0:2 = transform.structured.tile_using_for %op tile_sizes [4] : (!op) -> (!op, !op)
    // expected-error @below {{the filled tensor is not, as a whole and alone, the destination}}
    transform.rota.fold_fill_into_loop %0#1 : !op
    transform.yield
  }
}

// -----

!op = !transform.any_op
!m = tensor<?x?xf32>
func.func @also_an_input(%a: !m, %x: f32, %n: index) -> !m {
  %start = linalg.fill ins(%x : f32) outs(%a : !m) -> !m
  %0 = scf.for %i = %n to %n step %n iter_args(%c = %start) -> !m {
    %1 = linalg.matmul ins(%a, %c : !m, !m) outs(%c : !m) -> !m
    scf.yield %1 : !m
  }
  return %0 : !m
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.for"]} in %payload : (!op) -> !op
    // expected-error @below {{the filled tensor is not, as a whole and alone, the destination}}
    transform.rota.fold_fill_into_loop %loop : !op
    transform.yield
  }
}
