// RUN: rota apply %s | FileCheck %s
// RUN: %python -m against_numpy %s %t.so
// RUN: rota check %s --function grid --threads 3

!op = !transform.any_op
!m = tensor<?x?xf32>
!buffer = memref<?x?xf32>

// CHECK-LABEL: func @grid
// CHECK: {mapping = [#rota.threads, #rota.threads]}
// NUMPY: lambda a, b, c: a @ b + 2
// SHAPES: (13, 9), (9, 21), (13, 21)
// SHAPES: (8, 8), (8, 16), (8, 16)
// SHAPES: (1, 1), (1, 1), (1, 1)
// SHAPES: (5, 0), (0, 3), (5, 3)
// SHAPES: (0, 4), (4, 3), (0, 3)
// SHAPES: (5, 4), (4, 0), (5, 0)
func.func @grid(%a: !m, %b: !m, %c: !m) -> !m {
  %two = arith.constant 2.0 : f32
  %start = linalg.fill ins(%two : f32) outs(%c : !m) -> !m
  %0 = linalg.matmul {grid} ins(%a, %b : !m, !m) outs(%start : !m) -> !m
  return %0 : !m
}

// Mapping a loop again changes nothing.
// CHECK-LABEL: func @buffers
// CHECK: {mapping = [#rota.threads]}
// NUMPY: lambda a, b, c: (a, b, a @ b + c)
// SHAPES: (13, 9), (9, 21), (13, 21)
// SHAPES: (8, 8), (8, 16), (8, 16)
// SHAPES: (1, 1), (1, 1), (1, 1)
// SHAPES: (5, 0), (0, 3), (5, 3)
// SHAPES: (0, 4), (4, 3), (0, 3)
// SHAPES: (5, 4), (4, 0), (5, 0)
func.func @buffers(%a: !buffer, %b: !buffer, %c: !buffer) {
  linalg.matmul {buffers} ins(%a, %b : !buffer, !buffer) outs(%c : !buffer)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %grid = transform.structured.match attributes {grid} in %payload : (!op) -> !op
    %0:2 = transform.rota.tile parallel %grid [4, 8] : (!op) -> (!op, !op)
    transform.rota.run_on_threads %0#1 : !op

    %buffers = transform.structured.match attributes {buffers} in %payload : (!op) -> !op
    %1:2 = transform.rota.tile parallel %buffers [4] : (!op) -> (!op, !op)
    transform.rota.run_on_threads %1#1 : !op
    transform.rota.run_on_threads %1#1 : !op
    transform.yield
  }
}
