// RUN: rota apply %s -t sm_80 | FileCheck %s
// RUN: %python -m check_each %s
// RUN: %if cuda %{ %python -m check_each %s -t sm_80 --device=sim %}

!op = !transform.any_op

// A running maximum and a running sum, with a trip count that may be zero.
// CHECK-LABEL: func @two_values
// CHECK: scf.forall (
// CHECK: %[[TILES:.*]]:2 = scf.for {{.*}} -> (tensor<4xi32>, tensor<4xi32>)
// CHECK: tensor.parallel_insert_slice %[[TILES]]#0
// CHECK: tensor.parallel_insert_slice %[[TILES]]#1
func.func @two_values(%x: tensor<?x16xi32>, %y: tensor<16xi32>) -> (tensor<16xi32>, tensor<16xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?x16xi32>
  %0:2 = scf.for %k = %c0 to %n step %c1 iter_args(%max = %y, %sum = %y) -> (tensor<16xi32>, tensor<16xi32>) {
    %row = tensor.extract_slice %x[%k, 0] [1, 16] [1, 1] : tensor<?x16xi32> to tensor<16xi32>
    %1:2 = scf.forall (%i) = (4) to (16) step (4) shared_outs(%d = %max, %e = %sum) -> (tensor<16xi32>, tensor<16xi32>) {
      %in = tensor.extract_slice %row[%i] [4] [1] : tensor<16xi32> to tensor<4xi32>
      %old = tensor.extract_slice %max[%i] [4] [1] : tensor<16xi32> to tensor<4xi32>
      %new = linalg.max ins(%in, %old : tensor<4xi32>, tensor<4xi32>) outs(%old : tensor<4xi32>) -> tensor<4xi32>
      %own = tensor.extract_slice %e[%i] [4] [1] : tensor<16xi32> to tensor<4xi32>
      %total = linalg.add ins(%new, %own : tensor<4xi32>, tensor<4xi32>) outs(%own : tensor<4xi32>) -> tensor<4xi32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %new into %d[%i] [4] [1] : tensor<4xi32> into tensor<16xi32>
        tensor.parallel_insert_slice %total into %e[%i] [4] [1] : tensor<4xi32> into tensor<16xi32>
      }
    } {loop, mapping = [#gpu.thread<x>]}
    scf.yield %1#0, %1#1 : tensor<16xi32>, tensor<16xi32>
  }
  return %0#0, %0#1 : tensor<16xi32>, tensor<16xi32>
}

// Each insert gets a carried tile. The scalar is repeated, and kept for its own result.
// CHECK-LABEL: func @two_inserts_and_a_scalar
// CHECK: scf.forall (
// CHECK: scf.for {{.*}} -> (tensor<2xi32>, tensor<2xi32>, i32)
// CHECK: scf.forall.in_parallel
// CHECK: scf.for {{.*}} -> (i32)
func.func @two_inserts_and_a_scalar(%x: tensor<16xi32>, %seed: i32) -> (tensor<16xi32>, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0:2 = scf.for %k = %c0 to %c3 step %c1 iter_args(%all = %x, %value = %seed) -> (tensor<16xi32>, i32) {
    %1 = scf.forall (%i) = (0) to (8) step (2) shared_outs(%d = %all) -> (tensor<16xi32>) {
      %j = affine.apply affine_map<(i) -> (i + 8)>(%i)
      %low = tensor.extract_slice %d[%i] [2] [1] : tensor<16xi32> to tensor<2xi32>
      %high = tensor.extract_slice %d[%j] [2] [1] : tensor<16xi32> to tensor<2xi32>
      %sum = linalg.add ins(%low, %high : tensor<2xi32>, tensor<2xi32>) outs(%low : tensor<2xi32>) -> tensor<2xi32>
      %filled = linalg.fill ins(%value : i32) outs(%high : tensor<2xi32>) -> tensor<2xi32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %sum into %d[%i] [2] [1] : tensor<2xi32> into tensor<16xi32>
        tensor.parallel_insert_slice %filled into %d[%j] [2] [1] : tensor<2xi32> into tensor<16xi32>
      }
    } {loop, mapping = [#gpu.thread<x>]}
    %next = arith.addi %value, %value : i32
    scf.yield %1, %next : tensor<16xi32>, i32
  }
  return %0#0, %0#1 : tensor<16xi32>, i32
}

// CHECK-LABEL: func @ragged_window
// CHECK: %[[WINDOW:.*]] = tensor.extract_slice %arg0
// CHECK: %[[NEW:.*]] = scf.forall {{.*}} = %[[WINDOW]])
// CHECK: scf.for {{.*}} -> (tensor<?xi32>)
// CHECK: tensor.insert_slice %[[NEW]] into %arg0
func.func @ragged_window(%x: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0 = scf.for %k = %c0 to %c3 step %c1 iter_args(%all = %x) -> (tensor<?xi32>) {
    %size = tensor.dim %all, %c0 : tensor<?xi32>
    %n = affine.apply affine_map<()[s] -> (s floordiv 2)>()[%size]
    %window = tensor.extract_slice %all[0] [%n] [1] : tensor<?xi32> to tensor<?xi32>
    %1 = scf.forall (%i) = (0) to (%n) step (4) shared_outs(%d = %window) -> (tensor<?xi32>) {
      %read = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%n]
      %own = tensor.extract_slice %d[%i] [%read] [1] : tensor<?xi32> to tensor<?xi32>
      %tile = linalg.add ins(%own, %own : tensor<?xi32>, tensor<?xi32>) outs(%own : tensor<?xi32>) -> tensor<?xi32>
      %written = tensor.dim %tile, %c0 : tensor<?xi32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %tile into %d[%i] [%written] [1] : tensor<?xi32> into tensor<?xi32>
      }
    } {loop, mapping = [#gpu.block<x>]}
    %next = tensor.insert_slice %1 into %all[0] [%n] [1] : tensor<?xi32> into tensor<?xi32>
    scf.yield %next : tensor<?xi32>
  }
  return %0 : tensor<?xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %payload : (!op) -> !op
    transform.foreach %functions : !op {
    ^bb0(%function: !op):
      %loop = transform.structured.match attributes {loop} in %function : (!op) -> !op
      transform.rota.hoist_forall %loop : (!op) -> !op
    }
    transform.yield
  }
}
