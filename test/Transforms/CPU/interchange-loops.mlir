// RUN: rota apply %s | FileCheck %s
// RUN: %python -m against_numpy %s %t.so
// RUN: rota check %s --function sliced

!op = !transform.any_op
!m = tensor<?x?xf32>
!t = tensor<?x?x?xf32>

// The slices between the loops sink into the body, and each handle follows its loop.
// CHECK-LABEL: func @sliced
// CHECK: scf.for {{.*}} step %c5
// CHECK-NEXT: scf.for {{.*}} step %c4
// CHECK: linalg.matmul
// CHECK: } {rows}
// NUMPY: lambda a, b, c: a @ b + c
// SHAPES: (13, 9), (9, 21), (13, 21)
// SHAPES: (8, 8), (8, 16), (8, 16)
// SHAPES: (1, 1), (1, 1), (1, 1)
// SHAPES: (5, 0), (0, 3), (5, 3)
// SHAPES: (0, 4), (4, 3), (0, 3)
// SHAPES: (5, 4), (4, 0), (5, 0)
func.func @sliced(%a: !m, %b: !m, %c: !m) -> !m {
  %0 = linalg.matmul {sliced} ins(%a, %b : !m, !m) outs(%c : !m) -> !m
  return %0 : !m
}

// The innermost of three loops goes to the top.
// CHECK-LABEL: func @batch
// CHECK: scf.for {{.*}} step %c5
// CHECK-NEXT: scf.for {{.*}} step %c2
// CHECK-NEXT: scf.for {{.*}} step %c3
// NUMPY: lambda a, b, c: a @ b + c
// SHAPES: (3, 7, 9), (3, 9, 11), (3, 7, 11)
// SHAPES: (1, 1, 1), (1, 1, 1), (1, 1, 1)
// SHAPES: (2, 3, 0), (2, 0, 5), (2, 3, 5)
func.func @batch(%a: !t, %b: !t, %c: !t) -> !t {
  %0 = linalg.batch_matmul {batch} ins(%a, %b : !t, !t) outs(%c : !t) -> !t
  return %0 : !t
}

// CHECK-LABEL: func @window
// CHECK: scf.for {{.*}} step %c4
// CHECK-NEXT: scf.for {{.*}} step %c2
// NUMPY: lambda x, w: np.correlate(x, w)
func.func @window(%x: tensor<23xf32>, %w: tensor<5xf32>) -> tensor<19xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<19xf32>
  %start = linalg.fill ins(%zero : f32) outs(%empty : tensor<19xf32>) -> tensor<19xf32>
  %0 = linalg.conv_1d {window} ins(%x, %w : tensor<23xf32>, tensor<5xf32>) outs(%start : tensor<19xf32>) -> tensor<19xf32>
  return %0 : tensor<19xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %sliced = transform.structured.match attributes {sliced} in %payload : (!op) -> !op
    %0:2 = transform.rota.tile %sliced [4] : (!op) -> (!op, !op)
    %1:2 = transform.rota.tile %0#0 [0, 0, 5] : (!op) -> (!op, !op)
    transform.rota.interchange_loops %0#1, %1#1 : !op, !op
    transform.annotate %0#1 "rows" : !op

    %batch = transform.structured.match attributes {batch} in %payload : (!op) -> !op
    %2:4 = transform.rota.tile %batch [2, 3, 5] : (!op) -> (!op, !op, !op, !op)
    transform.rota.interchange_loops %2#2, %2#3 : !op, !op
    transform.rota.interchange_loops %2#1, %2#3 : !op, !op

    %window = transform.structured.match attributes {window} in %payload : (!op) -> !op
    %3:2 = transform.rota.tile %window [0, 2] : (!op) -> (!op, !op)
    %4:2 = transform.rota.tile %3#0 [4] : (!op) -> (!op, !op)
    transform.rota.interchange_loops %3#1, %4#1 : !op, !op
    transform.yield
  }
}
