// RUN: rota apply %s | FileCheck %s
// RUN: %python -m against_numpy %s %t.so
// RUN: rota check %s --function fused

!op = !transform.any_op
!m = tensor<?x?xf32>
!t = tensor<?x?x?xf32>

// The copy follows the first iteration's op into its loop over the sum.
// CHECK-LABEL: func @fused
// CHECK: bufferization.alloc_tensor({{.*}}) : tensor<?x?x8xf32>
// CHECK-COUNT-3: scf.for
// CHECK: linalg.copy {{.*}} -> tensor<1x?xf32>
// CHECK: linalg.matmul
// CHECK-NOT: linalg.copy
// CHECK: linalg.matmul
// NUMPY: lambda a, b, c: a @ b + 2
// SHAPES: (13, 9), (9, 21), (13, 21)
// SHAPES: (8, 8), (8, 16), (8, 16)
// SHAPES: (1, 1), (1, 1), (1, 1)
// SHAPES: (5, 0), (0, 3), (5, 3)
// SHAPES: (0, 4), (4, 3), (0, 3)
// SHAPES: (5, 4), (4, 0), (5, 0)
func.func @fused(%a: !m, %b: !m, %c: !m) -> !m {
  %two = arith.constant 2.0 : f32
  %start = linalg.fill ins(%two : f32) outs(%c : !m) -> !m
  %0 = linalg.matmul {fused} ins(%a, %b : !m, !m) outs(%start : !m) -> !m
  return %0 : !m
}

// No loop lies between, so the buffer is one tile.
// CHECK-LABEL: func @innermost
// CHECK: bufferization.alloc_tensor({{.*}}) : tensor<?x4xf32>
// CHECK: linalg.transpose
// CHECK-COUNT-2: linalg.generic
// NUMPY: lambda a, b, c: a @ b + c
// SHAPES: (13, 9), (9, 21), (13, 21)
// SHAPES: (8, 8), (8, 16), (8, 16)
// SHAPES: (1, 1), (1, 1), (1, 1)
// SHAPES: (5, 0), (0, 3), (5, 3)
// SHAPES: (0, 4), (4, 3), (0, 3)
// SHAPES: (5, 4), (4, 0), (5, 0)
func.func @innermost(%a: !m, %b: !m, %c: !m) -> !m {
  %0 = linalg.matmul {innermost} ins(%a, %b : !m, !m) outs(%c : !m) -> !m
  return %0 : !m
}

// Two loops inside choose the tile, and one outside.
// CHECK-LABEL: func @batch
// CHECK: bufferization.alloc_tensor({{.*}}) : tensor<?x?x5x2x4xf32>
// CHECK: linalg.transpose {{.*}} permutation = [2, 0, 1]
// NUMPY: lambda a, b, c: a @ b + c
// SHAPES: (3, 7, 9), (3, 9, 11), (3, 7, 11)
// SHAPES: (1, 1, 1), (1, 1, 1), (1, 1, 1)
// SHAPES: (2, 3, 0), (2, 0, 5), (2, 3, 5)
func.func @batch(%a: !t, %b: !t, %c: !t) -> !t {
  %0 = linalg.batch_matmul {batch} ins(%a, %b : !t, !t) outs(%c : !t) -> !t
  return %0 : !t
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %fused = transform.structured.match attributes {fused} in %payload : (!op) -> !op
    %0:3 = transform.rota.tile %fused [4, 8] : (!op) -> (!op, !op, !op)
    %first, %later = transform.rota.pack_on_first_use %0#0 operand 1 in %0#1 : (!op, !op) -> (!op, !op)
    %1:2 = transform.rota.tile %first [0, 0, 1] {fuse_inputs} : (!op) -> (!op, !op)

    %innermost = transform.structured.match attributes {innermost} in %payload : (!op) -> !op
    %2:3 = transform.rota.tile %innermost [4, 8] : (!op) -> (!op, !op, !op)
    %3:2 = transform.rota.pack_on_first_use %2#0 operand 0 in %2#2 layout [1, 0] : (!op, !op) -> (!op, !op)

    %batch = transform.structured.match attributes {batch} in %payload : (!op) -> !op
    %4:5 = transform.rota.tile %batch [2, 3, 5, 4] : (!op) -> (!op, !op, !op, !op, !op)
    %5:2 = transform.rota.pack_on_first_use %4#0 operand 1 in %4#2 layout [2, 0, 1] : (!op, !op) -> (!op, !op)
    transform.yield
  }
}
