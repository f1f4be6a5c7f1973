// RUN: rota-opt %s --transform-interpreter --canonicalize | FileCheck %s --implicit-check-not memref.alloc --implicit-check-not memref.copy

// CHECK-LABEL: @direct(
// CHECK-SAME:    %[[A:.*]]: memref<4xf32>, %[[RESULT:.*]]: memref<4xf32>)
// CHECK-NEXT:  linalg.exp ins(%[[A]] : memref<4xf32>) outs(%[[RESULT]] : memref<4xf32>)
// CHECK-NEXT:  return{{$}}
func.func @direct(%a: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.exp ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// The argument is copied before the first write of the chain, though only the last is analyzed.
// CHECK-LABEL: @chain_of_writes(
// CHECK:       memref.copy %arg0, %arg3
// CHECK-NEXT:  vector.transfer_write %arg1, %arg3[%c0]
// CHECK-NEXT:  vector.transfer_write %arg2, %arg3[%c1]
// CHECK-NEXT:  vector.transfer_write %arg1, %arg3[%c2]
func.func @chain_of_writes(%a: tensor<8xf32>, %x: vector<2xf32>, %y: vector<2xf32>) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = vector.transfer_write %x, %a[%c0] : vector<2xf32>, tensor<8xf32>
  %1 = vector.transfer_write %y, %0[%c1] : vector<2xf32>, tensor<8xf32>
  %2 = vector.transfer_write %x, %1[%c2] : vector<2xf32>, tensor<8xf32>
  return %2 : tensor<8xf32>
}

// CHECK-LABEL: @through_a_reshape(
// CHECK:       %[[VIEW:.*]] = memref.reinterpret_cast %arg1 to offset: [0], sizes: [2, 3], strides: [3, 1]
// CHECK-NEXT:  linalg.fill {{.*}} outs(%[[VIEW]]
func.func @through_a_reshape(%x: f32) -> tensor<6xf32> {
  %empty = tensor.empty() : tensor<2x3xf32>
  %full = linalg.fill ins(%x : f32) outs(%empty : tensor<2x3xf32>) -> tensor<2x3xf32>
  %r = tensor.collapse_shape %full [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  return %r : tensor<6xf32>
}

// CHECK-LABEL: @through_a_branch(
// CHECK:       linalg.exp {{.*}} outs(%arg2
// CHECK:       else
// CHECK:       linalg.log {{.*}} outs(%arg2
func.func @through_a_branch(%a: tensor<4xf32>, %p: i1) -> tensor<4xf32> {
  %r = scf.if %p -> tensor<4xf32> {
    %exp = linalg.exp ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
    scf.yield %exp : tensor<4xf32>
  } else {
    %log = linalg.log ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
    scf.yield %log : tensor<4xf32>
  }
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @copied(
// CHECK-SAME:    -> f32
// CHECK:       linalg.exp {{.*}} outs(%arg3
// CHECK-NEXT:  memref.copy %arg0, %arg2
// CHECK-NEXT:  memref.copy %arg3, %arg4
// CHECK-NEXT:  return %arg1
func.func @copied(%a: tensor<4xf32>, %x: f32) -> (tensor<4xf32>, f32, tensor<4xf32>, tensor<4xf32>) {
  %r = linalg.exp ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  return %a, %x, %r, %r : tensor<4xf32>, f32, tensor<4xf32>, tensor<4xf32>
}

// The odd elements come from the destination, though the body never reads it.
// CHECK-LABEL: @partly_written(
// CHECK-NEXT:  memref.copy %arg1, %arg2
// CHECK-NEXT:  linalg.generic {{.*}} outs(%arg2
func.func @partly_written(%a: tensor<2xf32>, %d: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (2 * i)>], iterator_types = ["parallel"]} ins(%a : tensor<2xf32>) outs(%d : tensor<4xf32>) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

// CHECK-LABEL: @half_bufferized(
// CHECK-NEXT:  linalg.exp ins(%arg0 : memref<4xf32>) outs(%arg1 : memref<4xf32>)
func.func @half_bufferized(%a: tensor<4xf32>) -> tensor<4xf32> {
  %in = bufferization.to_buffer %a : tensor<4xf32> to memref<4xf32>
  %out = memref.alloc() : memref<4xf32>
  linalg.exp ins(%in : memref<4xf32>) outs(%out : memref<4xf32>)
  %r = bufferization.to_tensor %out : memref<4xf32> to tensor<4xf32>
  return %r : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %payload : (!transform.any_op) -> !transform.any_op
    %bufferized = transform.rota.bufferize %functions : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
