// RUN: rota apply %s | FileCheck %s
// RUN: %python -m against_numpy %s %t.so
// RUN: rota check %s --function filled

!op = !transform.any_op
!m = tensor<?x?xf32>
!buffer = memref<?x?xf32>
#id = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>

// CHECK-LABEL: func @filled
// CHECK-NOT: linalg.fill
// CHECK: scf.for
// CHECK: scf.for
// CHECK: linalg.fill
// CHECK: linalg.matmul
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

// A fill inside the loop of a sum would reset it.
// CHECK-LABEL: func @reduction
// CHECK: linalg.fill
// CHECK-COUNT-2: scf.for
// CHECK-NOT: linalg.fill
// CHECK: linalg.matmul
// NUMPY: lambda a, b, c: a @ b + 2
// SHAPES: (13, 9), (9, 21), (13, 21)
// SHAPES: (8, 8), (8, 16), (8, 16)
// SHAPES: (1, 1), (1, 1), (1, 1)
// SHAPES: (5, 0), (0, 3), (5, 3)
// SHAPES: (0, 4), (4, 3), (0, 3)
// SHAPES: (5, 4), (4, 0), (5, 0)
func.func @reduction(%a: !m, %b: !m, %c: !m) -> !m {
  %two = arith.constant 2.0 : f32
  %start = linalg.fill ins(%two : f32) outs(%c : !m) -> !m
  %0 = linalg.matmul {reduction} ins(%a, %b : !m, !m) outs(%start : !m) -> !m
  return %0 : !m
}

// The size is 0 for fewer than 3 rows, which counts as 1.
// CHECK-LABEL: func @run_time
// CHECK: %[[ROWS:.*]] = arith.maxsi
// CHECK: scf.forall {{.*}} step (%[[ROWS]], 8)
// CHECK: linalg.fill
// NUMPY: lambda a, b, c: a @ b + 2
// SHAPES: (13, 9), (9, 21), (13, 21)
// SHAPES: (8, 8), (8, 16), (8, 16)
// SHAPES: (1, 1), (1, 1), (1, 1)
// SHAPES: (5, 0), (0, 3), (5, 3)
// SHAPES: (0, 4), (4, 3), (0, 3)
// SHAPES: (5, 4), (4, 0), (5, 0)
func.func @run_time(%a: !m, %b: !m, %c: !m) -> !m {
  %two = arith.constant 2.0 : f32
  %start = linalg.fill ins(%two : f32) outs(%c : !m) -> !m
  %0 = linalg.matmul {run_time} ins(%a, %b : !m, !m) outs(%start : !m) -> !m
  return %0 : !m
}

// CHECK-LABEL: func @window
// CHECK: scf.for
// CHECK: linalg.fill
// CHECK: scf.for
// CHECK: linalg.conv_1d
// NUMPY: lambda x, w: np.correlate(x, w)
func.func @window(%x: tensor<23xf32>, %w: tensor<5xf32>) -> tensor<19xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<19xf32>
  %start = linalg.fill ins(%zero : f32) outs(%empty : tensor<19xf32>) -> tensor<19xf32>
  %0 = linalg.conv_1d {window} ins(%x, %w : tensor<23xf32>, tensor<5xf32>) outs(%start : tensor<19xf32>) -> tensor<19xf32>
  return %0 : tensor<19xf32>
}

// CHECK-LABEL: func @buffers
// CHECK: scf.forall
// CHECK: scf.for
// CHECK: memref.subview
// CHECK: linalg.matmul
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

// Each row of A is read by one tile, and is needed after the loop. All tiles read B.
// CHECK-LABEL: func @inputs
// CHECK-NOT: linalg.abs
// CHECK: linalg.negf
// CHECK: %[[LOOP:.*]]:2 = scf.for
// CHECK: linalg.abs
// CHECK: linalg.matmul
// CHECK: return %[[LOOP]]#0, %[[LOOP]]#1
// NUMPY: lambda a, b, c: (abs(a) @ -b + c, abs(a))
// SHAPES: (13, 9), (9, 21), (13, 21)
// SHAPES: (8, 8), (8, 16), (8, 16)
// SHAPES: (1, 1), (1, 1), (1, 1)
// SHAPES: (5, 0), (0, 3), (5, 3)
// SHAPES: (0, 4), (4, 3), (0, 3)
// SHAPES: (5, 4), (4, 0), (5, 0)
func.func @inputs(%a: !m, %b: !m, %c: !m) -> (!m, !m) {
  %lhs = linalg.abs ins(%a : !m) outs(%a : !m) -> !m
  %rhs = linalg.negf ins(%b : !m) outs(%b : !m) -> !m
  %0 = linalg.matmul {inputs} ins(%lhs, %rhs : !m, !m) outs(%c : !m) -> !m
  return %0, %lhs : !m, !m
}

// A destination that something else reads is not computed twice.
// CHECK-LABEL: func @shared
// CHECK: linalg.abs
// CHECK: scf.for
// CHECK-NOT: linalg.abs
// NUMPY: lambda a, b, c: (a @ b + abs(c), abs(c))
// SHAPES: (5, 3), (3, 2), (5, 2)
func.func @shared(%a: !m, %b: !m, %c: !m) -> (!m, !m) {
  %start = linalg.abs ins(%c : !m) outs(%c : !m) -> !m
  %0 = linalg.matmul {shared} ins(%a, %b : !m, !m) outs(%start : !m) -> !m
  return %0, %start : !m, !m
}

// Two results start from one fill, and the body knows its position.
// CHECK-LABEL: func @pair
// CHECK: scf.for
// CHECK-COUNT-2: linalg.fill
// NUMPY: lambda a: (a.sum(1), np.arange(7) * 3)
func.func @pair(%a: tensor<7x3xi32>) -> (tensor<7xi32>, tensor<7xi32>) {
  %zero = arith.constant 0 : i32
  %empty = tensor.empty() : tensor<7xi32>
  %start = linalg.fill ins(%zero : i32) outs(%empty : tensor<7xi32>) -> tensor<7xi32>
  %0:2 = linalg.generic {indexing_maps = [#id, #row, #row], iterator_types = ["parallel", "reduction"], pair}
      ins(%a : tensor<7x3xi32>) outs(%start, %start : tensor<7xi32>, tensor<7xi32>) {
  ^bb0(%x: i32, %sum: i32, %rows: i32):
    %i = linalg.index 0 : index
    %row = arith.index_cast %i : index to i32
    %1 = arith.addi %sum, %x : i32
    %2 = arith.addi %rows, %row : i32
    linalg.yield %1, %2 : i32, i32
  } -> (tensor<7xi32>, tensor<7xi32>)
  return %0#0, %0#1 : tensor<7xi32>, tensor<7xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %filled = transform.structured.match attributes {filled} in %payload : (!op) -> !op
    %0:3 = transform.rota.tile %filled [4, 8] : (!op) -> (!op, !op, !op)

    %reduction = transform.structured.match attributes {reduction} in %payload : (!op) -> !op
    %1:3 = transform.rota.tile %reduction [4, 0, 2] : (!op) -> (!op, !op, !op)

    %run_time = transform.structured.match attributes {run_time} in %payload : (!op) -> !op
    %rows = transform.rota.eval_at_run_time "size[0] / 3" at %run_time : !op -> !op
    %2:2 = transform.rota.tile parallel %run_time [%rows, 8] : (!op, !op) -> (!op, !op)

    %window = transform.structured.match attributes {window} in %payload : (!op) -> !op
    %3:2 = transform.rota.tile %window [4] : (!op) -> (!op, !op)
    %4:2 = transform.rota.tile %3#0 [0, 2] : (!op) -> (!op, !op)

    %buffers = transform.structured.match attributes {buffers} in %payload : (!op) -> !op
    %5:2 = transform.rota.tile parallel %buffers [4, 8] : (!op) -> (!op, !op)
    %6:2 = transform.rota.tile %5#0 [0, 0, 2] : (!op) -> (!op, !op)

    %inputs = transform.structured.match attributes {inputs} in %payload : (!op) -> !op
    %7:2 = transform.rota.tile %inputs [4] {fuse_inputs} : (!op) -> (!op, !op)

    %shared = transform.structured.match attributes {shared} in %payload : (!op) -> !op
    %8:2 = transform.rota.tile %shared [4] : (!op) -> (!op, !op)

    %pair = transform.structured.match attributes {pair} in %payload : (!op) -> !op
    %9:2 = transform.rota.tile %pair [4] : (!op) -> (!op, !op)
    transform.yield
  }
}
