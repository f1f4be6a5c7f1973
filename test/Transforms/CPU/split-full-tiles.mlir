// RUN: rota apply %s | FileCheck %s
// RUN: %python -m against_numpy %s %t.so
// RUN: rota check %s --function dynamic

!op = !transform.any_op
!m = tensor<?x?xf32>
!v = tensor<?xf32>
!buffer = memref<?x?xf32>

// CHECK-LABEL: func @dynamic
// CHECK-NOT: arith.maxsi
// CHECK: linalg.matmul {{.*}} -> tensor<4x8xf32>
// CHECK: linalg.matmul {{.*}}edge{{.*}} -> tensor<4x?xf32>
// CHECK: linalg.matmul {{.*}} -> tensor<?x?xf32>
// NUMPY: lambda a, b, c: a @ b + c
// SHAPES: (13, 9), (9, 21), (13, 21)
// SHAPES: (8, 8), (8, 16), (8, 16)
// SHAPES: (1, 1), (1, 1), (1, 1)
// SHAPES: (5, 0), (0, 3), (5, 3)
// SHAPES: (0, 4), (4, 3), (0, 3)
// SHAPES: (5, 4), (4, 0), (5, 0)
func.func @dynamic(%a: !m, %b: !m, %c: !m) -> !m {
  %0 = linalg.matmul {dynamic} ins(%a, %b : !m, !m) outs(%c : !m) -> !m
  return %0 : !m
}

// CHECK-LABEL: func @window
// CHECK: linalg.conv_1d {{.*}} -> tensor<4xf32>
// CHECK: linalg.conv_1d {{.*}} -> tensor<3xf32>
// CHECK-NOT: linalg.conv_1d
// NUMPY: lambda x, w: np.correlate(x, w)
func.func @window(%x: tensor<23xf32>, %w: tensor<5xf32>) -> tensor<19xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<19xf32>
  %start = linalg.fill ins(%zero : f32) outs(%empty : tensor<19xf32>) -> tensor<19xf32>
  %0 = linalg.conv_1d {window} ins(%x, %w : tensor<23xf32>, tensor<5xf32>) outs(%start : tensor<19xf32>) -> tensor<19xf32>
  return %0 : tensor<19xf32>
}

// CHECK-LABEL: func @buffers
// CHECK: linalg.matmul {{.*}} : memref<?x4xf32
// CHECK: linalg.matmul {{.*}} : memref<?x?xf32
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

// One handle holds tiles of an outer and of an inner loop, and no copy gets lost.
// CHECK-LABEL: func @nested
// CHECK: linalg.fill {full}
// CHECK: linalg.matmul {full
// CHECK: linalg.matmul {edge
// CHECK: linalg.fill {edge}
// CHECK: linalg.matmul {full
// CHECK: linalg.matmul {edge
// NUMPY: lambda a, b, c: a @ b + 2
// SHAPES: (13, 9), (9, 21), (13, 21)
// SHAPES: (8, 8), (8, 16), (8, 16)
// SHAPES: (1, 1), (1, 1), (1, 1)
// SHAPES: (5, 0), (0, 3), (5, 3)
// SHAPES: (0, 4), (4, 3), (0, 3)
// SHAPES: (5, 4), (4, 0), (5, 0)
func.func @nested(%a: !m, %b: !m, %c: !m) -> !m {
  %two = arith.constant 2.0 : f32
  %start = linalg.fill ins(%two : f32) outs(%c : !m) -> !m
  %0 = linalg.matmul {nested} ins(%a, %b : !m, !m) outs(%start : !m) -> !m
  return %0 : !m
}

// A loop that starts past its end has no short iteration either.
// CHECK-LABEL: func @range
// CHECK: scf.for
// CHECK: %[[BEGIN:.*]] = arith.maxsi
// CHECK: scf.for %{{.*}} = %[[BEGIN]]
// NUMPY: lambda a, begin, end: np.where((begin <= np.arange(12)) & (np.arange(12) < end), -a, a)
// INPUTS: rand(12), 1, 11
// INPUTS: rand(12), 7, 5
// INPUTS: rand(12), 3, 3
func.func @range(%a: tensor<12xf32>, %begin: index, %end: index) -> tensor<12xf32> {
  %c4 = arith.constant 4 : index
  %0 = scf.for %i = %begin to %end step %c4 iter_args(%t = %a) -> tensor<12xf32> {
    %size = affine.min affine_map<(i)[end] -> (4, end - i)>(%i)[%end]
    %part = tensor.extract_slice %t[%i] [%size] [1] : tensor<12xf32> to !v
    %1 = linalg.negf {range} ins(%part : !v) outs(%part : !v) -> !v
    %2 = tensor.insert_slice %1 into %t[%i] [%size] [1] : !v into tensor<12xf32>
    scf.yield %2 : tensor<12xf32>
  }
  return %0 : tensor<12xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %dynamic = transform.structured.match attributes {dynamic} in %payload : (!op) -> !op
    %0:3 = transform.rota.tile %dynamic [4, 8] : (!op) -> (!op, !op, !op)
    %tall, %short = transform.rota.split_full_tiles %0#0 dimension 0 : (!op) -> (!op, !op)
    %full, %right = transform.rota.split_full_tiles %tall dimension 1 : (!op) -> (!op, !op)
    transform.annotate %right "edge" : !op

    %window = transform.structured.match attributes {window} in %payload : (!op) -> !op
    %1:2 = transform.rota.tile %window [4] : (!op) -> (!op, !op)
    %2:2 = transform.rota.split_full_tiles %1#0 dimension 0 : (!op) -> (!op, !op)

    %buffers = transform.structured.match attributes {buffers} in %payload : (!op) -> !op
    %3:2 = transform.rota.tile %buffers [0, 0, 4] : (!op) -> (!op, !op)
    %4:2 = transform.rota.split_full_tiles %3#0 dimension 2 : (!op) -> (!op, !op)

    %nested = transform.structured.match attributes {nested} in %payload : (!op) -> !op
    %5:2 = transform.rota.tile %nested [6] : (!op) -> (!op, !op)
    %6:2 = transform.structured.tile_using_for %5#0 tile_sizes [4] : (!op) -> (!op, !op)
    %both = transform.structured.match interface{LinalgOp} in %5#1 : (!op) -> !op
    %7:2 = transform.rota.split_full_tiles %both dimension 0 : (!op) -> (!op, !op)
    transform.annotate %7#0 "full" : !op
    transform.annotate %7#1 "edge" : !op

    %range = transform.structured.match attributes {range} in %payload : (!op) -> !op
    %8:2 = transform.rota.split_full_tiles %range dimension 0 : (!op) -> (!op, !op)

    %functions = transform.structured.match ops{["func.func"]} in %payload : (!op) -> !op
    transform.apply_patterns to %functions {
      transform.apply_patterns.canonicalization
    } : !op
    transform.yield
  }
}
