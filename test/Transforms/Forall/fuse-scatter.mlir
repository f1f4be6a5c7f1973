// RUN: rota apply %s -t sm_80 | FileCheck %s
// RUN: %python -m check_each %s
// RUN: %if cuda %{ %python -m check_each %s -t sm_80 --device=sim %}

!op = !transform.any_op

// The tiles have strides, and lack a dimension.
// CHECK-LABEL: func @each_insert
// CHECK: %[[FLAT:.*]] = tensor.collapse_shape %arg1
// CHECK: %[[UPDATED:.*]] = rota.update %[[FLAT]]
// CHECK-NEXT: ^bb0(%[[BUFFER:.*]]: memref
// CHECK: scf.forall (%{{.*}}) in (4) {
// CHECK-COUNT-2: rota.scatter ins(%{{.*}} : tensor<1x3xi32>) outs(%[[BUFFER]] :
// CHECK: tensor.expand_shape %[[UPDATED]]
func.func @each_insert(%x: tensor<4x6xi32>, %y: tensor<7x4xi32>) -> tensor<7x4xi32> {
  %c1 = arith.constant 1 : index
  %p = scf.forall (%i) in (4) shared_outs(%d = %x) -> (tensor<4x6xi32>) {
    %low = tensor.extract_slice %x[%i, 0] [1, 3] [1, 1] : tensor<4x6xi32> to tensor<3xi32>
    %high = tensor.extract_slice %x[%i, 3] [1, 3] [1, 1] : tensor<4x6xi32> to tensor<3xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %low into %d[%i, 0] [1, 3] [1, 2] : tensor<3xi32> into tensor<4x6xi32>
      tensor.parallel_insert_slice %high into %d[%i, 1] [1, 3] [1, 2] : tensor<3xi32> into tensor<4x6xi32>
    }
  } {loop, mapping = [#gpu.thread<x>]}
  %s = rota.scatter ins(%p : tensor<4x6xi32>) outs(%y : tensor<7x4xi32>) {
  ^bb0(%i: index, %j: index):
    %kept = arith.cmpi ne, %j, %c1 : index
    rota.choose dest[%j, %i] if %kept, skip
  } {consumer} -> tensor<7x4xi32>
  return %s : tensor<7x4xi32>
}

// The loop moves down past what the scatter needs, and takes the sum along.
// CHECK-LABEL: func @with_elementwise_work
// CHECK: %[[DEST:.*]] = linalg.mul
// CHECK: rota.update %[[DEST]]
// CHECK: scf.forall (%{{.*}}) = (0) to (%{{.*}}) step (4) {
// CHECK: linalg.generic
// CHECK-NEXT: ^bb0
// CHECK-NEXT: arith.addi
// CHECK: rota.scatter
// CHECK-NOT: linalg.add
func.func @with_elementwise_work(%x: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xi32>
  %p = scf.forall (%i) = (0) to (%n) step (4) shared_outs(%d = %x) -> (tensor<?xi32>) {
    %size = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%n]
    %own = tensor.extract_slice %d[%i] [%size] [1] : tensor<?xi32> to tensor<?xi32>
    %tile = linalg.mul ins(%own, %own : tensor<?xi32>, tensor<?xi32>) outs(%own : tensor<?xi32>) -> tensor<?xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[%i] [%size] [1] : tensor<?xi32> into tensor<?xi32>
    }
  } {loop, mapping = [#gpu.thread<x>]}
  %m = tensor.dim %p, %c0 : tensor<?xi32>
  %empty = tensor.empty(%m) : tensor<?xi32>
  %sum = linalg.add ins(%p, %x : tensor<?xi32>, tensor<?xi32>) outs(%empty : tensor<?xi32>) -> tensor<?xi32>
  %dest = linalg.mul ins(%x, %x : tensor<?xi32>, tensor<?xi32>) outs(%x : tensor<?xi32>) -> tensor<?xi32>
  %s = rota.scatter ins(%sum : tensor<?xi32>) outs(%dest : tensor<?xi32>) {
  ^bb0(%i: index):
    %j = affine.apply affine_map<(i)[n] -> (n - 1 - i)>(%i)[%m]
    rota.choose dest[%j]
  } {consumer} -> tensor<?xi32>
  return %s : tensor<?xi32>
}

// Later iterations must still see the old elements.
// CHECK-LABEL: func @loop_reads_the_destination
// CHECK: rota.update
func.func @loop_reads_the_destination(%x: tensor<24xi32>) -> tensor<24xi32> {
  %y = linalg.mul ins(%x, %x : tensor<24xi32>, tensor<24xi32>) outs(%x : tensor<24xi32>) -> tensor<24xi32>
  %p = scf.forall (%i) = (0) to (24) step (4) shared_outs(%d = %x) -> (tensor<24xi32>) {
    %tile = tensor.extract_slice %y[%i] [4] [1] : tensor<24xi32> to tensor<4xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[%i] [4] [1] : tensor<4xi32> into tensor<24xi32>
    }
  } {loop, mapping = [#gpu.thread<x>]}
  %s = rota.scatter ins(%p : tensor<24xi32>) outs(%y : tensor<24xi32>) {
  ^bb0(%i: index):
    %j = affine.apply affine_map<(i) -> (23 - i)>(%i)
    rota.choose dest[%j]
  } {consumer} -> tensor<24xi32>
  return %s : tensor<24xi32>
}

// CHECK-LABEL: func @into_a_buffer
// CHECK-NOT: rota.update
// CHECK: scf.forall (%{{.*}}) = (0) to (24) step (4) {
// CHECK: rota.scatter ins(%{{.*}} : tensor<4xi32>) outs(%arg1 :
func.func @into_a_buffer(%x: tensor<24xi32>, %out: memref<48xi32>) {
  %p = scf.forall (%i) = (0) to (24) step (4) shared_outs(%d = %x) -> (tensor<24xi32>) {
    %tile = tensor.extract_slice %x[%i] [4] [1] : tensor<24xi32> to tensor<4xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[%i] [4] [1] : tensor<4xi32> into tensor<24xi32>
    }
  } {loop, mapping = [#gpu.thread<x>]}
  rota.scatter ins(%p : tensor<24xi32>) outs(%out : memref<48xi32>) {
  ^bb0(%i: index):
    %j = arith.addi %i, %i : index
    rota.choose dest[%j]
  } {consumer}
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %payload : (!op) -> !op
    transform.foreach %functions : !op {
    ^bb0(%function: !op):
      %consumer = transform.structured.match attributes {consumer} in %function : (!op) -> !op
      %loop = transform.structured.match attributes {loop} in %function : (!op) -> !op
      transform.rota.fuse_consumer %consumer into %loop : (!op, !op) -> !op
    }
    transform.yield
  }
}
