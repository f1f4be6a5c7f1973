// RUN: rota apply %s | FileCheck %s --implicit-check-not 'vector.transfer_{{.*vector<[0-9]+x[0-9]+x}}'
// RUN: %python -m against_numpy %s %t.so
// RUN: rota check %s --function accumulator

!op = !transform.any_op
!m = tensor<?x?xf32>
#id = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>

// A masked 3x6 tile is six registers throughout the sum.
// CHECK-LABEL: func @accumulator
// CHECK: scf.for {{.*}} -> (vector<4xf32>, vector<2xf32>, vector<4xf32>, vector<2xf32>, vector<4xf32>, vector<2xf32>)
// CHECK-COUNT-6: vector.fma
// CHECK: } {followed}
// NUMPY: lambda a, b, c: a @ b + c
// SHAPES: (13, 9), (9, 21), (13, 21)
// SHAPES: (8, 8), (8, 16), (8, 16)
// SHAPES: (1, 1), (1, 1), (1, 1)
// SHAPES: (5, 0), (0, 3), (5, 3)
// SHAPES: (0, 4), (4, 3), (0, 3)
// SHAPES: (5, 4), (4, 0), (5, 0)
func.func @accumulator(%a: !m, %b: !m, %c: !m) -> !m {
  %0 = linalg.matmul {accumulator} ins(%a, %b : !m, !m) outs(%c : !m) -> !m
  return %0 : !m
}

// Rows and lanes past the end are padding, which a branch gives.
// CHECK-LABEL: func @padded
// CHECK: scf.if
// CHECK: vector.create_mask {{.*}} : vector<4xi1>
// NUMPY: lambda a: np.pad(a, 9, constant_values=7)[10:13, 9:15]
// SHAPES: (9, 9)
// SHAPES: (3, 5)
// SHAPES: (1, 1)
// SHAPES: (0, 0)
func.func @padded(%a: !m) -> tensor<3x6xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant 7.0 : f32
  %empty = tensor.empty() : tensor<3x6xf32>
  %0 = vector.transfer_read %a[%c1, %c0], %pad : !m, vector<3x6xf32>
  %1 = vector.transfer_write %0, %empty[%c0, %c0] : vector<3x6xf32>, tensor<3x6xf32>
  return %1 : tensor<3x6xf32>
}

// A transposed read gathers. Its mask is in the source's order.
// CHECK-LABEL: func @transposed_read
// CHECK: vector.from_elements
// NUMPY: lambda a, m, n: np.pad(a[:max(m, 0), :max(n, 0)], (0, 6), constant_values=7)[:6, :3].T
// INPUTS: rand(6, 3), 6, 3
// INPUTS: rand(6, 3), 5, 1
// INPUTS: rand(4, 2), 9, 9
// INPUTS: rand(6, 3), -1, 2
func.func @transposed_read(%a: !m, %m: index, %n: index) -> tensor<3x6xf32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 7.0 : f32
  %empty = tensor.empty() : tensor<3x6xf32>
  %mask = vector.create_mask %m, %n : vector<6x3xi1>
  %0 = vector.transfer_read %a[%c0, %c0], %pad, %mask {permutation_map = affine_map<(i, j) -> (j, i)>} : !m, vector<3x6xf32>
  %1 = vector.transfer_write %0, %empty[%c0, %c0] : vector<3x6xf32>, tensor<3x6xf32>
  return %1 : tensor<3x6xf32>
}

// Rows outside the box land on its last row, in two dimensions at once, and the true row wins.
// CHECK-LABEL: func @clamped_write
// CHECK: arith.minsi
// NUMPY: lambda a, b: (a, a.transpose(1, 2, 0)[:b.shape[0], :b.shape[1], :b.shape[2]])
// SHAPES: (3, 2, 5), (2, 5, 3)
// SHAPES: (3, 2, 5), (1, 3, 2)
// SHAPES: (3, 2, 5), (2, 1, 1)
// SHAPES: (3, 2, 5), (0, 5, 3)
// SHAPES: (3, 2, 5), (2, 5, 0)
func.func @clamped_write(%a: memref<3x2x5xf32>, %b: memref<?x?x?xf32>) {
  %c0 = arith.constant 0 : index
  %pad = ub.poison : f32
  %0 = vector.transfer_read %a[%c0, %c0, %c0], %pad : memref<3x2x5xf32>, vector<3x2x5xf32>
  vector.transfer_write %0, %b[%c0, %c0, %c0] {permutation_map = affine_map<(i, j, k) -> (k, i, j)>} : vector<3x2x5xf32>, memref<?x?x?xf32>
  return
}

// Booleans in memory, a comparison, a broadcast read and a 0-d read.
// CHECK-LABEL: func @booleans
// CHECK: arith.cmpf olt, {{.*}} : vector<4xf32>
// NUMPY: lambda a, flags, limit: (a[:, None] < limit) ^ (flags != 0)
// SHAPES: (5,), (5, 7), ()
func.func @booleans(%a: tensor<5xf32>, %flags: tensor<5x7xi1>, %limit: tensor<f32>) -> tensor<5x7xi1> {
  %0 = linalg.generic {indexing_maps = [#row, affine_map<(i, j) -> ()>, #id], iterator_types = ["parallel", "parallel"], booleans}
      ins(%a, %limit : tensor<5xf32>, tensor<f32>) outs(%flags : tensor<5x7xi1>) {
  ^bb0(%x: f32, %y: f32, %flag: i1):
    %less = arith.cmpf olt, %x, %y : f32
    %1 = arith.xori %less, %flag : i1
    linalg.yield %1 : i1
  } -> tensor<5x7xi1>
  return %0 : tensor<5x7xi1>
}

// A reduction is no elementwise op, and gets its vector back in one piece.
// CHECK-LABEL: func @joined
// CHECK: vector.insert_strided_slice
// CHECK: vector.multi_reduction {{.*}} : vector<3x6xi32> to vector<3xi32>
// NUMPY: lambda a, b: a.sum(1) + b
// SHAPES: (7, 13), (7,)
// SHAPES: (1, 1), (1,)
// SHAPES: (2, 0), (2,)
func.func @joined(%a: tensor<?x?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %0 = linalg.reduce { arith.addi } ins(%a : tensor<?x?xi32>) outs(%b : tensor<?xi32>) dimensions = [1] {joined}
  return %0 : tensor<?xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %accumulator = transform.structured.match attributes {accumulator} in %payload : (!op) -> !op
    %0:3 = transform.rota.tile %accumulator [3, 6] : (!op) -> (!op, !op, !op)
    %step, %k = transform.rota.tile %0#0 [0, 0, 1] : (!op) -> (!op, !op)
    transform.structured.vectorize %step vector_sizes [3, 6, 1] : !op

    %booleans = transform.structured.match attributes {booleans} in %payload : (!op) -> !op
    %1:3 = transform.rota.tile %booleans [3, 6] : (!op) -> (!op, !op, !op)
    transform.structured.vectorize %1#0 vector_sizes [3, 6] : !op

    %joined = transform.structured.match attributes {joined} in %payload : (!op) -> !op
    %2:3 = transform.rota.tile %joined [3, 6] : (!op) -> (!op, !op, !op)
    transform.structured.vectorize %2#0 vector_sizes [3, 6] : !op

    %functions = transform.structured.match ops{["func.func"]} in %payload : (!op) -> !op
    transform.include @"common/simplify.vectors" failures(propagate) (%functions) : (!op) -> ()
    transform.apply_licm to %k : !op
    transform.loop.hoist_loop_invariant_subsets %k : !op
    transform.include @"common/simplify.vectors" failures(propagate) (%functions) : (!op) -> ()
    transform.rota.unroll_vectors %functions lanes 4 : (!op) -> ()
    transform.annotate %k "followed" : !op
    transform.yield
  }
}
