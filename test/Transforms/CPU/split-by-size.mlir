// RUN: rota apply %s | FileCheck %s
// RUN: %python -m against_numpy %s %t.so
// RUN: rota check %s --function filled

!op = !transform.any_op
!m = tensor<?x?xf32>
!v = tensor<?xf32>
!buffer = memref<?x?xf32>
#row = affine_map<(i, j) -> (i)>
#each = affine_map<(i) -> (i)>

// CHECK-LABEL: func @filled
// CHECK: %[[SMALL:.*]] = arith.cmpi sle, %{{.*}}, %c5
// CHECK: scf.if %[[SMALL]]
// CHECK-NEXT: linalg.fill
// CHECK-NEXT: linalg.matmul {filled, small}
// CHECK: else
// CHECK-NEXT: linalg.fill
// CHECK-NEXT: linalg.matmul {filled, large}
// NUMPY: lambda a, b, c: a @ b + 2
// SHAPES: (13, 9), (9, 21), (13, 21)
// SHAPES: (8, 8), (8, 16), (8, 16)
// SHAPES: (1, 1), (1, 1), (1, 1)
// SHAPES: (5, 0), (0, 3), (5, 3)
// SHAPES: (0, 4), (4, 3), (0, 3)
// SHAPES: (5, 4), (4, 0), (5, 0)
func.func @filled(%a: !m, %b: !m, %c: !m) -> !m {
  %two = arith.constant 2.0 : f32
  %start = linalg.fill ins(%two : f32) outs(%c : !m) -> !m
  %0 = linalg.matmul {filled} ins(%a, %b : !m, !m) outs(%start : !m) -> !m
  return %0 : !m
}

// CHECK-LABEL: func @buffers
// CHECK: memref.dim
// CHECK: scf.if
// CHECK-COUNT-2: linalg.matmul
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

// A producer that is in the handle too gets a branch of its own.
// CHECK-LABEL: func @both
// CHECK: linalg.fill {small}
// CHECK: linalg.fill {large}
// CHECK: linalg.matmul {both, small}
// CHECK: linalg.matmul {both, large}
// NUMPY: lambda a, b, c: a @ b + 2
// SHAPES: (13, 9), (9, 21), (13, 21)
// SHAPES: (8, 8), (8, 16), (8, 16)
// SHAPES: (1, 1), (1, 1), (1, 1)
// SHAPES: (5, 0), (0, 3), (5, 3)
// SHAPES: (0, 4), (4, 3), (0, 3)
// SHAPES: (5, 4), (4, 0), (5, 0)
func.func @both(%a: !m, %b: !m, %c: !m) -> !m {
  %two = arith.constant 2.0 : f32
  %start = linalg.fill ins(%two : f32) outs(%c : !m) -> !m
  %0 = linalg.matmul {both} ins(%a, %b : !m, !m) outs(%start : !m) -> !m
  return %0 : !m
}

// The body reads the producer's result.
// CHECK-LABEL: func @captured
// CHECK: scf.if
// CHECK-COUNT-2: linalg.generic
// NUMPY: lambda a, b: b + abs(a).diagonal() + abs(a[0, 0])
// SHAPES: (7, 7), (7,)
// SHAPES: (1, 1), (1,)
func.func @captured(%a: !m, %b: !v) -> !v {
  %c0 = arith.constant 0 : index
  %abs = linalg.abs ins(%a : !m) outs(%a : !m) -> !m
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>, #each], iterator_types = ["parallel"], captured}
      ins(%abs : !m) outs(%b : !v) {
  ^bb0(%x: f32, %y: f32):
    %corner = tensor.extract %abs[%c0, %c0] : !m
    %1 = arith.addf %x, %y : f32
    %2 = arith.addf %1, %corner : f32
    linalg.yield %2 : f32
  } -> !v
  return %0 : !v
}

// Only an operand with a compound index has the size of the second loop.
// CHECK-LABEL: func @band
// CHECK: %[[WIDTH:.*]] = tensor.dim %arg0, %c1
// CHECK: arith.cmpi sle, %[[WIDTH]]
// NUMPY: lambda a, b: b + [a[i:].diagonal().sum() for i in range(len(b))]
// SHAPES: (6, 3), (4,)
// SHAPES: (9, 7), (3,)
func.func @band(%a: !m, %b: !v) -> !v {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i + j, j)>, #row], iterator_types = ["parallel", "reduction"], band}
      ins(%a : !m) outs(%b : !v) {
  ^bb0(%x: f32, %y: f32):
    %1 = arith.addf %x, %y : f32
    linalg.yield %1 : f32
  } -> !v
  return %0 : !v
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %filled = transform.structured.match attributes {filled} in %payload : (!op) -> !op
    %0:2 = transform.rota.tile %filled [0, 8] : (!op) -> (!op, !op)
    %1:2 = transform.rota.split_by_size %0#0 dimension 1 at_most 5 : (!op) -> (!op, !op)
    transform.annotate %1#0 "small" : !op
    transform.annotate %1#1 "large" : !op

    %buffers = transform.structured.match attributes {buffers} in %payload : (!op) -> !op
    %2:2 = transform.rota.split_by_size %buffers dimension 2 at_most 4 : (!op) -> (!op, !op)

    %matmul = transform.structured.match attributes {both} in %payload : (!op) -> !op
    %fill = transform.get_producer_of_operand %matmul[2] : (!op) -> !op
    %both = transform.merge_handles %matmul, %fill : !op
    %3:2 = transform.rota.split_by_size %both dimension 0 at_most 5 : (!op) -> (!op, !op)
    transform.annotate %3#0 "small" : !op
    transform.annotate %3#1 "large" : !op

    %captured = transform.structured.match attributes {captured} in %payload : (!op) -> !op
    %4:2 = transform.rota.split_by_size %captured dimension 0 at_most 5 : (!op) -> (!op, !op)

    %band = transform.structured.match attributes {band} in %payload : (!op) -> !op
    %5:2 = transform.rota.split_by_size %band dimension 1 at_most 5 : (!op) -> (!op, !op)
    transform.yield
  }
}
