// RUN: rota apply %s -t sm_80 | FileCheck %s
// RUN: %python -m check_each %s
// RUN: %if cuda %{ %python -m check_each %s -t sm_80 --device=sim %}

!op = !transform.any_op

// CHECK-LABEL: func @fill
// CHECK-NEXT: scf.forall {{.*}} shared_outs(%[[SHARED:.*]] = %arg1)
// CHECK: %[[OWN:.*]] = tensor.extract_slice %[[SHARED]]
// CHECK: linalg.fill {{.*}} outs(%[[OWN]]
func.func @fill(%x: tensor<24xi32>, %y: tensor<24xi32>, %value: i32) -> tensor<24xi32> {
  %p = linalg.fill {producer} ins(%value : i32) outs(%y : tensor<24xi32>) -> tensor<24xi32>
  %c = scf.forall (%i) = (0) to (24) step (4) shared_outs(%d = %p) -> (tensor<24xi32>) {
    %in = tensor.extract_slice %x[%i] [4] [1] : tensor<24xi32> to tensor<4xi32>
    %own = tensor.extract_slice %d[%i] [4] [1] : tensor<24xi32> to tensor<4xi32>
    %tile = linalg.add ins(%in, %own : tensor<4xi32>, tensor<4xi32>) outs(%own : tensor<4xi32>) -> tensor<4xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[%i] [4] [1] : tensor<4xi32> into tensor<24xi32>
    }
  } {loop, mapping = [#gpu.thread<x>]}
  return %c : tensor<24xi32>
}

// Some tiles lie wholly in the padding.
// CHECK-LABEL: func @pad
// CHECK-NOT: tensor.pad
// CHECK: scf.forall (
// CHECK: tensor.pad
// CHECK: tensor<?xi32> to tensor<4xi32>
func.func @pad(%x: tensor<9xi32>, %y: tensor<24xi32>, %value: i32) -> tensor<24xi32> {
  %p = tensor.pad %x low[6] high[9] {
  ^bb0(%at: index):
    tensor.yield %value : i32
  } {producer} : tensor<9xi32> to tensor<24xi32>
  %c = scf.forall (%i) = (0) to (24) step (4) shared_outs(%d = %y) -> (tensor<24xi32>) {
    %in = tensor.extract_slice %p[%i] [4] [1] : tensor<24xi32> to tensor<4xi32>
    %own = tensor.extract_slice %d[%i] [4] [1] : tensor<24xi32> to tensor<4xi32>
    %tile = linalg.add ins(%in, %own : tensor<4xi32>, tensor<4xi32>) outs(%own : tensor<4xi32>) -> tensor<4xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[%i] [4] [1] : tensor<4xi32> into tensor<24xi32>
    }
  } {loop, mapping = [#gpu.thread<x>]}
  return %c : tensor<24xi32>
}

// CHECK-LABEL: func @window_with_indices
// CHECK-NEXT: scf.forall (
// CHECK: linalg.generic {{.*}} ins(%{{.*}}, %{{.*}} : tensor<9xi32>, tensor<3xi32>)
func.func @window_with_indices(%x: tensor<49xi32>, %w: tensor<3xi32>, %y: tensor<24xi32>) -> tensor<24xi32> {
  %p = linalg.generic {producer, iterator_types = ["parallel", "reduction"],
      indexing_maps = [affine_map<(i, k) -> (2 * i + k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>]}
      ins(%x, %w : tensor<49xi32>, tensor<3xi32>) outs(%y : tensor<24xi32>) {
  ^bb0(%a: i32, %b: i32, %sum: i32):
    %at = linalg.index 0 : index
    %number = arith.index_cast %at : index to i32
    %0 = arith.addi %a, %number : i32
    %1 = arith.muli %0, %b : i32
    %2 = arith.addi %1, %sum : i32
    linalg.yield %2 : i32
  } -> tensor<24xi32>
  %c = scf.forall (%i) = (0) to (24) step (4) shared_outs(%d = %y) -> (tensor<24xi32>) {
    %in = tensor.extract_slice %p[%i] [4] [1] : tensor<24xi32> to tensor<4xi32>
    %own = tensor.extract_slice %d[%i] [4] [1] : tensor<24xi32> to tensor<4xi32>
    %tile = linalg.add ins(%in, %own : tensor<4xi32>, tensor<4xi32>) outs(%own : tensor<4xi32>) -> tensor<4xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[%i] [4] [1] : tensor<4xi32> into tensor<24xi32>
    }
  } {loop, mapping = [#gpu.thread<x>]}
  return %c : tensor<24xi32>
}

// CHECK-LABEL: func @reshape
// CHECK-NEXT: scf.forall (
// CHECK: tensor.collapse_shape {{.*}} : tensor<1x4xi32> into tensor<4xi32>
func.func @reshape(%x: tensor<3x8xi32>, %y: tensor<24xi32>) -> tensor<24xi32> {
  %p = tensor.collapse_shape %x [[0, 1]] {producer} : tensor<3x8xi32> into tensor<24xi32>
  %c = scf.forall (%i) = (0) to (24) step (4) shared_outs(%d = %y) -> (tensor<24xi32>) {
    %in = tensor.extract_slice %p[%i] [4] [1] : tensor<24xi32> to tensor<4xi32>
    %own = tensor.extract_slice %d[%i] [4] [1] : tensor<24xi32> to tensor<4xi32>
    %tile = linalg.add ins(%in, %own : tensor<4xi32>, tensor<4xi32>) outs(%own : tensor<4xi32>) -> tensor<4xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[%i] [4] [1] : tensor<4xi32> into tensor<24xi32>
    }
  } {loop, mapping = [#gpu.thread<x>]}
  return %c : tensor<24xi32>
}

// A tile may straddle two rows, so it is cut from whole ones.
// CHECK-LABEL: func @straddled_reshape
// CHECK-NEXT: scf.forall (
// CHECK: tensor.collapse_shape {{.*}} : tensor<?x6xi32> into tensor<?xi32>
func.func @straddled_reshape(%x: tensor<4x6xi32>, %y: tensor<24xi32>) -> tensor<24xi32> {
  %p = tensor.collapse_shape %x [[0, 1]] {producer} : tensor<4x6xi32> into tensor<24xi32>
  %c = scf.forall (%i) = (0) to (24) step (4) shared_outs(%d = %y) -> (tensor<24xi32>) {
    %in = tensor.extract_slice %p[%i] [4] [1] : tensor<24xi32> to tensor<4xi32>
    %own = tensor.extract_slice %d[%i] [4] [1] : tensor<24xi32> to tensor<4xi32>
    %tile = linalg.add ins(%in, %own : tensor<4xi32>, tensor<4xi32>) outs(%own : tensor<4xi32>) -> tensor<4xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[%i] [4] [1] : tensor<4xi32> into tensor<24xi32>
    }
  } {loop, mapping = [#gpu.thread<x>]}
  return %c : tensor<24xi32>
}

// CHECK-LABEL: func @slice
// CHECK-NEXT: scf.forall (
// CHECK: tensor.extract_slice %arg0[1, %{{.*}}] [1, 4] [1, 2]
func.func @slice(%x: tensor<2x50xi32>, %y: tensor<24xi32>) -> tensor<24xi32> {
  %p = tensor.extract_slice %x[1, 3] [1, 24] [1, 2] {producer} : tensor<2x50xi32> to tensor<24xi32>
  %c = scf.forall (%i) = (0) to (24) step (4) shared_outs(%d = %y) -> (tensor<24xi32>) {
    %in = tensor.extract_slice %p[%i] [4] [1] : tensor<24xi32> to tensor<4xi32>
    %own = tensor.extract_slice %d[%i] [4] [1] : tensor<24xi32> to tensor<4xi32>
    %tile = linalg.add ins(%in, %own : tensor<4xi32>, tensor<4xi32>) outs(%own : tensor<4xi32>) -> tensor<4xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[%i] [4] [1] : tensor<4xi32> into tensor<24xi32>
    }
  } {loop, mapping = [#gpu.thread<x>]}
  return %c : tensor<24xi32>
}

// CHECK-LABEL: func @gather
// CHECK-NOT: rota.gather
// CHECK: scf.forall (
// CHECK: rota.gather ins(%arg0, %arg2 : tensor<4x6xi32>, i32) outs(%{{.*}} : tensor<?xi32>)
func.func @gather(%x: tensor<4x6xi32>, %y: tensor<26xi32>, %padding: i32) -> tensor<26xi32> {
  %c4 = arith.constant 4 : index
  %c24 = arith.constant 24 : index
  %empty = tensor.empty() : tensor<26xi32>
  %p = rota.gather ins(%x, %padding : tensor<4x6xi32>, i32) outs(%empty : tensor<26xi32>) {
  ^bb0(%i: index):
    %row = arith.remui %i, %c4 : index
    %column = arith.divui %i, %c4 : index
    %inside = arith.cmpi slt, %i, %c24 : index
    rota.choose input 0[%row, %column] if %inside, input 1
  } {producer} -> tensor<26xi32>
  %c = scf.forall (%i) = (0) to (26) step (5) shared_outs(%d = %y) -> (tensor<26xi32>) {
    %size = affine.min affine_map<(i) -> (5, 26 - i)>(%i)
    %in = tensor.extract_slice %p[%i] [%size] [1] : tensor<26xi32> to tensor<?xi32>
    %own = tensor.extract_slice %d[%i] [%size] [1] : tensor<26xi32> to tensor<?xi32>
    %tile = linalg.add ins(%in, %own : tensor<?xi32>, tensor<?xi32>) outs(%own : tensor<?xi32>) -> tensor<?xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[%i] [%size] [1] : tensor<?xi32> into tensor<26xi32>
    }
  } {loop, mapping = [#gpu.thread<x>]}
  return %c : tensor<26xi32>
}

// What the gather skips comes from its own destination.
// CHECK-LABEL: func @gathered_init
// CHECK: scf.forall {{.*}} shared_outs(%[[SHARED:.*]] = %arg1)
// CHECK: %[[OWN:.*]] = tensor.extract_slice %[[SHARED]]
// CHECK: rota.gather {{.*}} outs(%[[OWN]] :
func.func @gathered_init(%x: tensor<24xi32>, %y: tensor<24xi32>) -> tensor<24xi32> {
  %c6 = arith.constant 6 : index
  %p = rota.gather ins(%x : tensor<24xi32>) outs(%y : tensor<24xi32>) {
  ^bb0(%i: index):
    %j = arith.subi %i, %c6 : index
    %inside = arith.cmpi sge, %i, %c6 : index
    rota.choose input 0[%j] if %inside, skip
  } {producer} -> tensor<24xi32>
  %c = scf.forall (%i) = (0) to (24) step (4) shared_outs(%d = %p) -> (tensor<24xi32>) {
    %own = tensor.extract_slice %d[%i] [4] [1] : tensor<24xi32> to tensor<4xi32>
    %tile = linalg.add ins(%own, %own : tensor<4xi32>, tensor<4xi32>) outs(%own : tensor<4xi32>) -> tensor<4xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %d[%i] [4] [1] : tensor<4xi32> into tensor<24xi32>
    }
  } {loop, mapping = [#gpu.thread<x>]}
  return %c : tensor<24xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %payload : (!op) -> !op
    transform.foreach %functions : !op {
    ^bb0(%function: !op):
      %producer = transform.structured.match attributes {producer} in %function : (!op) -> !op
      %loop = transform.structured.match attributes {loop} in %function : (!op) -> !op
      transform.rota.fuse_producer %producer into %loop : (!op, !op) -> !op
    }
    transform.yield
  }
}
