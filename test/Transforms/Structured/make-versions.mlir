// Each version has its own schedule, and the sizes at the call choose.

// RUN: rota apply %s | FileCheck %s
// RUN: %python -m check_each %s --shape 3x9
// RUN: %python -m check_each %s --shape 11x9

!op = !transform.any_op
!a = tensor<?x9xf32>
!b = tensor<9x21xf32>
!c = tensor<?x21xf32>

// CHECK: scf.if
// CHECK:   scf.for
// CHECK:     linalg.matmul
// CHECK: } else {
// CHECK-NOT: scf.for
// CHECK:   linalg.fill
// CHECK:   linalg.matmul
// CHECK:   linalg.negf
func.func @layer(%a: !a, %b: !b, %empty: !c) -> !c {
  %zero = arith.constant 0.0 : f32
  %start = linalg.fill ins(%zero : f32) outs(%empty : !c) -> !c
  %c = linalg.matmul ins(%a, %b : !a, !b) outs(%start : !c) -> !c
  %d = linalg.negf ins(%c : !c) outs(%empty : !c) -> !c
  return %d : !c
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %is_thin = transform.rota.eval_at_run_time "size[0] < 8" at %op : !op -> !op
    %thin, %tall = transform.rota.make_versions %op if %is_thin : (!op, !op) -> (!op, !op)
    transform.rota.tile_together %thin loops [1] sizes [8] : (!op) -> (!op, !op)
    transform.yield
  }
}
