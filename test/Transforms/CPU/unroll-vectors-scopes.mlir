// RUN: rota apply %s -t x86-64-v3 | FileCheck %s
// RUN: %python -m against_numpy %s %t.so
// RUN: rota check %s --function packed

!op = !transform.any_op
!m = tensor<?x?xf32>
#id = affine_map<(i, j) -> (i, j)>

// A short row of a packed buffer is read at full width, without a mask.
// CHECK-LABEL: func @packed
// CHECK: vector.transfer_read %{{[^,]*, [^,]*, [^,]*, [^,]*}} {in_bounds = [true]} : tensor<?x?x8xf32>, vector<4xf32>
// NUMPY: lambda a, b, c: a @ b + c
// SHAPES: (13, 9), (9, 21), (13, 21)
// SHAPES: (8, 8), (8, 16), (8, 16)
// SHAPES: (1, 1), (1, 1), (1, 1)
// SHAPES: (5, 0), (0, 3), (5, 3)
// SHAPES: (0, 4), (4, 3), (0, 3)
// SHAPES: (5, 4), (4, 0), (5, 0)
func.func @packed(%a: !m, %b: !m, %c: !m) -> !m {
  %0 = linalg.matmul {packed} ins(%a, %b : !m, !m) outs(%c : !m) -> !m
  return %0 : !m
}

// Without `lanes`, the widest element decides.
// CHECK-LABEL: func @native
// CHECK: arith.extf {{.*}} : vector<4xf16> to vector<4xf64>
// NUMPY: lambda a, b: a.T
// SHAPES: (19, 5), (5, 19)
// SHAPES: (1, 1), (1, 1)
func.func @native(%a: tensor<?x?xf16>, %b: tensor<?x?xf64>) -> tensor<?x?xf64> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, #id], iterator_types = ["parallel", "parallel"], native}
      ins(%a : tensor<?x?xf16>) outs(%b : tensor<?x?xf64>) {
  ^bb0(%x: f16, %y: f64):
    %1 = arith.extf %x : f16 to f64
    linalg.yield %1 : f64
  } -> tensor<?x?xf64>
  return %0 : tensor<?x?xf64>
}

// The scope itself keeps its vectors. It holds another scope, which is replaced on the way.
// CHECK-LABEL: func @nested
// CHECK: scf.for {{.*}} -> (vector<2x3xf32>)
// CHECK: scf.if {{.*}} -> (vector<3xf32>, vector<3xf32>)
// NUMPY: lambda a, square: a ** 4 if square else a
// INPUTS: rand(2, 3), 0
// INPUTS: rand(2, 3), 1
func.func @nested(%a: tensor<2x3xf32>, %square: i1) -> tensor<2x3xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %poison = ub.poison : f32
  %0 = vector.transfer_read %a[%c0, %c0], %poison : tensor<2x3xf32>, vector<2x3xf32>
  %1 = scf.for %i = %c0 to %c2 step %c1 iter_args(%x = %0) -> vector<2x3xf32> {
    %next = scf.if %square -> vector<2x3xf32> {
      %product = arith.mulf %x, %x : vector<2x3xf32>
      scf.yield %product : vector<2x3xf32>
    } else {
      scf.yield %x : vector<2x3xf32>
    } {inner}
    scf.yield %next : vector<2x3xf32>
  } {outer}
  %2 = vector.transfer_write %1, %a[%c0, %c0] : vector<2x3xf32>, tensor<2x3xf32>
  return %2 : tensor<2x3xf32>
}

// Transfers that are still inside `vector.mask` stay whole.
// CHECK-LABEL: func @wrapped
// CHECK: vector.mask {{.*}} vector.transfer_read {{.*}} vector<2x6xi32>
// CHECK-COUNT-4: arith.muli
// NUMPY: lambda a: a * a
// SHAPES: (3, 7)
func.func @wrapped(%a: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %0 = linalg.mul {wrapped} ins(%a, %a : tensor<?x?xi32>, tensor<?x?xi32>) outs(%a : tensor<?x?xi32>) -> tensor<?x?xi32>
  return %0 : tensor<?x?xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %packed = transform.structured.match attributes {packed} in %payload : (!op) -> !op
    %0:3 = transform.rota.tile %packed [3, 8] : (!op) -> (!op, !op, !op)
    %1:3 = transform.rota.pack_operand %0#0 operand 1 before %0#1 : (!op, !op) -> (!op, !op, !op)
    %2:2 = transform.rota.tile %1#0 [0, 0, 1] : (!op) -> (!op, !op)
    transform.structured.vectorize %2#0 vector_sizes [3, 8, 1] : !op
    transform.apply_patterns to %2#1 {
      transform.apply_patterns.vector.lower_masked_transfers
    } : !op
    transform.rota.unroll_vectors %2#1 lanes 4 : (!op) -> ()

    %native = transform.structured.match attributes {native} in %payload : (!op) -> !op
    %3:3 = transform.rota.tile %native [2, 8] : (!op) -> (!op, !op, !op)
    transform.structured.vectorize %3#0 vector_sizes [2, 8] : !op
    transform.apply_patterns to %3#1 {
      transform.apply_patterns.vector.lower_masked_transfers
    } : !op
    transform.rota.unroll_vectors %3#1 : (!op) -> ()

    %outer = transform.structured.match attributes {outer} in %payload : (!op) -> !op
    %inner = transform.structured.match attributes {inner} in %payload : (!op) -> !op
    %scopes = transform.merge_handles %outer, %inner : !op
    transform.rota.unroll_vectors %scopes lanes 4 : (!op) -> ()

    %wrapped = transform.structured.match attributes {wrapped} in %payload : (!op) -> !op
    %4:3 = transform.rota.tile %wrapped [2, 6] : (!op) -> (!op, !op, !op)
    transform.structured.vectorize %4#0 vector_sizes [2, 6] : !op
    transform.rota.unroll_vectors %4#1 lanes 4 : (!op) -> ()
    transform.yield
  }
}
