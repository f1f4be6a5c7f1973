// RUN: rota apply %s -t sm_80 | FileCheck %s
// RUN: %python -m check_each %s
// RUN: %if cuda %{ %python -m check_each %s -t sm_80 --device=sim %}

!op = !transform.any_op

// CHECK-LABEL: func @epilogue_on_each_insert
// CHECK: %[[RESULT:.*]] = scf.forall (
// CHECK-COUNT-2: linalg.mul {{.*}} -> tensor<4xi32>
// CHECK: return %[[RESULT]]
func.func @epilogue_on_each_insert(%x: tensor<24xi32>, %y: tensor<24xi32>) -> tensor<24xi32> {
  %p = scf.forall (%i) = (0) to (12) step (4) shared_outs(%d = %y) -> (tensor<24xi32>) {
    %j = affine.apply affine_map<(i) -> (20 - i)>(%i)
    %low = tensor.extract_slice %x[%i] [4] [1] : tensor<24xi32> to tensor<4xi32>
    %high = tensor.extract_slice %d[%j] [4] [1] : tensor<24xi32> to tensor<4xi32>
    %tile = linalg.add ins(%low, %high : tensor<4xi32>, tensor<4xi32>) outs(%high : tensor<4xi32>) -> tensor<4xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %low into %d[%i] [4] [1] : tensor<4xi32> into tensor<24xi32>
      tensor.parallel_insert_slice %tile into %d[%j] [4] [1] : tensor<4xi32> into tensor<24xi32>
    }
  } {loop, mapping = [#gpu.thread<x>]}
  %empty = tensor.empty() : tensor<24xi32>
  %c = linalg.mul {consumer} ins(%p, %x : tensor<24xi32>, tensor<24xi32>) outs(%empty : tensor<24xi32>) -> tensor<24xi32>
  return %c : tensor<24xi32>
}

// CHECK-LABEL: func @result_stays_for_others
// CHECK: %[[BOTH:.*]]:2 = scf.forall (
// CHECK: return %[[BOTH]]#0, %[[BOTH]]#1
func.func @result_stays_for_others(%x: tensor<24xi32>, %y: tensor<24xi32>) -> (tensor<24xi32>, tensor<24xi32>) {
  %p = scf.forall (%i) = (0) to (12) step (4) shared_outs(%d = %y) -> (tensor<24xi32>) {
    %j = affine.apply affine_map<(i) -> (20 - i)>(%i)
    %low = tensor.extract_slice %x[%i] [4] [1] : tensor<24xi32> to tensor<4xi32>
    %high = tensor.extract_slice %d[%j] [4] [1] : tensor<24xi32> to tensor<4xi32>
    %tile = linalg.add ins(%low, %high : tensor<4xi32>, tensor<4xi32>) outs(%high : tensor<4xi32>) -> tensor<4xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %low into %d[%i] [4] [1] : tensor<4xi32> into tensor<24xi32>
      tensor.parallel_insert_slice %tile into %d[%j] [4] [1] : tensor<4xi32> into tensor<24xi32>
    }
  } {loop, mapping = [#gpu.thread<x>]}
  %c = linalg.mul {consumer} ins(%p, %p : tensor<24xi32>, tensor<24xi32>) outs(%p : tensor<24xi32>) -> tensor<24xi32>
  return %p, %c : tensor<24xi32>, tensor<24xi32>
}

// CHECK-LABEL: func @reshape
// CHECK: %[[RESULT:.*]] = scf.forall {{.*}} -> (tensor<3x8xi32>)
// CHECK-COUNT-2: tensor.parallel_insert_slice {{.*}} : tensor<1x4xi32> into tensor<3x8xi32>
// CHECK: return %[[RESULT]]
func.func @reshape(%x: tensor<24xi32>, %y: tensor<24xi32>) -> tensor<3x8xi32> {
  %p = scf.forall (%i) = (0) to (12) step (4) shared_outs(%d = %y) -> (tensor<24xi32>) {
    %j = affine.apply affine_map<(i) -> (20 - i)>(%i)
    %low = tensor.extract_slice %x[%i] [4] [1] : tensor<24xi32> to tensor<4xi32>
    %high = tensor.extract_slice %d[%j] [4] [1] : tensor<24xi32> to tensor<4xi32>
    %tile = linalg.add ins(%low, %high : tensor<4xi32>, tensor<4xi32>) outs(%high : tensor<4xi32>) -> tensor<4xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %low into %d[%i] [4] [1] : tensor<4xi32> into tensor<24xi32>
      tensor.parallel_insert_slice %tile into %d[%j] [4] [1] : tensor<4xi32> into tensor<24xi32>
    }
  } {loop, mapping = [#gpu.thread<x>]}
  %c = tensor.expand_shape %p [[0, 1]] output_shape [3, 8] {consumer} : tensor<24xi32> into tensor<3x8xi32>
  return %c : tensor<3x8xi32>
}

// CHECK-LABEL: func @slice
// CHECK: %[[RESULT:.*]] = scf.forall {{.*}} -> (tensor<13xi32>)
// CHECK: return %[[RESULT]]
func.func @slice(%x: tensor<24xi32>, %y: tensor<24xi32>) -> tensor<13xi32> {
  %p = scf.forall (%i) = (6) to (21) step (5) shared_outs(%d = %y) -> (tensor<24xi32>) {
    %in = tensor.extract_slice %x[%i] [5] [1] : tensor<24xi32> to tensor<5xi32>
    %own = tensor.extract_slice %d[%i] [5] [1] : tensor<24xi32> to tensor<5xi32>
    %tile = linalg.mul ins(%in, %in : tensor<5xi32>, tensor<5xi32>) outs(%own : tensor<5xi32>) -> tensor<5xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[%i] [5] [1] : tensor<5xi32> into tensor<24xi32>
    }
  } {loop, mapping = [#gpu.thread<x>]}
  %c = tensor.extract_slice %p[1] [13] [1] {consumer} : tensor<24xi32> to tensor<13xi32>
  return %c : tensor<13xi32>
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
