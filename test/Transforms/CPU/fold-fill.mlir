// RUN: rota apply %s | FileCheck %s
// RUN: %python -m against_numpy %s %t.so
// RUN: rota check %s --function dynamic

!op = !transform.any_op
!m = tensor<?x?xf32>
!v = tensor<?xf32>

// The fill is left only for an empty sum, and its stand-in follows the op into each tile.
// CHECK-LABEL: func @dynamic
// CHECK: scf.if
// CHECK-NEXT: linalg.fill
// CHECK: scf.for %[[K:[^ ]*]] =
// CHECK: %[[FIRST:.*]] = arith.cmpi eq, %[[K]]
// CHECK: scf.for
// CHECK: arith.select %[[FIRST]]
// CHECK: linalg.matmul
// NUMPY: lambda a, b, c: a @ b + 2
// SHAPES: (13, 9), (9, 21), (13, 21)
// SHAPES: (8, 8), (8, 16), (8, 16)
// SHAPES: (1, 1), (1, 1), (1, 1)
// SHAPES: (5, 0), (0, 3), (5, 3)
// SHAPES: (0, 4), (4, 3), (0, 3)
// SHAPES: (5, 4), (4, 0), (5, 0)
func.func @dynamic(%a: !m, %b: !m, %c: !m) -> !m {
  %two = arith.constant 2.0 : f32
  %start = linalg.fill ins(%two : f32) outs(%c : !m) -> !m
  %0 = linalg.matmul {dynamic} ins(%a, %b : !m, !m) outs(%start : !m) -> !m
  return %0 : !m
}

// CHECK-LABEL: func @window
// CHECK-NOT: linalg.fill
// CHECK: arith.select
// CHECK: linalg.conv_1d
// NUMPY: lambda x, w: np.correlate(x, w)
func.func @window(%x: tensor<23xf32>, %w: tensor<5xf32>) -> tensor<19xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<19xf32>
  %start = linalg.fill ins(%zero : f32) outs(%empty : tensor<19xf32>) -> tensor<19xf32>
  %0 = linalg.conv_1d {window} ins(%x, %w : tensor<23xf32>, tensor<5xf32>) outs(%start : tensor<19xf32>) -> tensor<19xf32>
  return %0 : tensor<19xf32>
}

// CHECK-LABEL: func @unfilled
// CHECK-NOT: arith.select
// CHECK: return
// NUMPY: lambda a, b, c: a @ b + c
// SHAPES: (13, 9), (9, 21), (13, 21)
// SHAPES: (8, 8), (8, 16), (8, 16)
// SHAPES: (1, 1), (1, 1), (1, 1)
// SHAPES: (5, 0), (0, 3), (5, 3)
// SHAPES: (0, 4), (4, 3), (0, 3)
// SHAPES: (5, 4), (4, 0), (5, 0)
func.func @unfilled(%a: !m, %b: !m, %c: !m) -> !m {
  %0 = linalg.matmul {unfilled} ins(%a, %b : !m, !m) outs(%c : !m) -> !m
  return %0 : !m
}

// The op takes only the first elements, so the others still need the fill.
// CHECK-LABEL: func @partial
// CHECK: arith.cmpi ne
// CHECK: scf.if
// CHECK-NEXT: linalg.fill
// NUMPY: lambda a, n: np.where(np.arange(len(a)) < n, 2 + 2 * a, 2)
// INPUTS: rand(5), 3
// INPUTS: rand(5), 5
func.func @partial(%a: !v, %n: index) -> !v {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %two = arith.constant 2.0 : f32
  %start = linalg.fill ins(%two : f32) outs(%a : !v) -> !v
  %term = tensor.extract_slice %a[0] [%n] [1] : !v to !v
  %0 = scf.for %i = %c0 to %c2 step %c1 iter_args(%t = %start) -> !v {
    %sum = tensor.extract_slice %t[0] [%n] [1] : !v to !v
    %1 = linalg.reduce { arith.addf } ins(%term : !v) outs(%sum : !v) dimensions = []
    %2 = tensor.insert_slice %1 into %t[0] [%n] [1] : !v into !v
    scf.yield %2 : !v
  } {partial}
  return %0 : !v
}

// A scalar maximum, whose fill is a result too.
// CHECK-LABEL: func @maximum
// CHECK: %[[START:.*]] = linalg.fill
// CHECK: arith.select {{.*}} : i8
// CHECK: return %{{.*}}, %[[START]]
// NUMPY: lambda a: (a.max(initial=-128), -128)
// SHAPES: (11,)
// SHAPES: (0,)
func.func @maximum(%a: tensor<?xi8>) -> (tensor<i8>, tensor<i8>) {
  %least = arith.constant -128 : i8
  %empty = tensor.empty() : tensor<i8>
  %start = linalg.fill ins(%least : i8) outs(%empty : tensor<i8>) -> tensor<i8>
  %0 = linalg.reduce { arith.maxsi } ins(%a : tensor<?xi8>) outs(%start : tensor<i8>) dimensions = [0] {maximum}
  return %0, %start : tensor<i8>, tensor<i8>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %dynamic = transform.structured.match attributes {dynamic} in %payload : (!op) -> !op
    %block, %depth = transform.rota.tile %dynamic [0, 0, 4] : (!op) -> (!op, !op)
    transform.rota.fold_fill_into_loop %depth : !op
    %0:2 = transform.rota.tile %block [4] : (!op) -> (!op, !op)

    %window = transform.structured.match attributes {window} in %payload : (!op) -> !op
    %1:2 = transform.rota.tile %window [0, 2] : (!op) -> (!op, !op)
    transform.rota.fold_fill_into_loop %1#1 : !op

    %unfilled = transform.structured.match attributes {unfilled} in %payload : (!op) -> !op
    %2:2 = transform.rota.tile %unfilled [0, 0, 4] : (!op) -> (!op, !op)
    transform.rota.fold_fill_into_loop %2#1 : !op

    %partial = transform.structured.match attributes {partial} in %payload : (!op) -> !op
    transform.rota.fold_fill_into_loop %partial : !op

    %maximum = transform.structured.match attributes {maximum} in %payload : (!op) -> !op
    %3:2 = transform.rota.tile %maximum [4] : (!op) -> (!op, !op)
    transform.rota.fold_fill_into_loop %3#1 : !op
    transform.yield
  }
}
