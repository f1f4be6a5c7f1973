// RUN: rota apply %s -t sm_80 | FileCheck %s
// RUN: %python -m check_each %s
// RUN: %if cuda %{ %python -m check_each %s -t sm_80 --device=sim %}

!op = !transform.any_op

// CHECK-LABEL: func @rows
// CHECK-NEXT: scf.forall (%[[WARP:.*]], %[[LANE:.*]]) = (0, 2) to (3, 64) step (1, 2) shared_outs(%[[SHARED:.*]] = %arg1)
// CHECK-NOT: scf.forall (
// CHECK: tensor.extract_slice %[[SHARED]][%[[WARP]], %[[LANE]]] [1, 2]
// CHECK: into %[[SHARED]][%[[WARP]], %[[LANE]]] [1, 2]
// CHECK: mapping = [#gpu.thread<linear_dim_1>, #gpu.thread<linear_dim_0>]
func.func @rows(%x: tensor<64xi32>, %y: tensor<3x64xi32>) -> tensor<3x64xi32> {
  %0 = scf.forall (%w) in (3) shared_outs(%all = %y) -> (tensor<3x64xi32>) {
    %row = tensor.extract_slice %all[%w, 0] [1, 64] [1, 1] : tensor<3x64xi32> to tensor<64xi32>
    %1 = scf.forall (%i) = (2) to (64) step (2) shared_outs(%d = %row) -> (tensor<64xi32>) {
      %in = tensor.extract_slice %x[%i] [2] [1] : tensor<64xi32> to tensor<2xi32>
      %own = tensor.extract_slice %d[%i] [2] [1] : tensor<64xi32> to tensor<2xi32>
      %tile = linalg.add ins(%in, %own : tensor<2xi32>, tensor<2xi32>) outs(%own : tensor<2xi32>) -> tensor<2xi32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %tile into %d[%i] [2] [1] : tensor<2xi32> into tensor<64xi32>
      }
    } {mapping = [#gpu.lane<linear_dim_0>]}
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %1 into %all[%w, 0] [1, 64] [1, 1] : tensor<64xi32> into tensor<3x64xi32>
    }
  } {warps, mapping = [#gpu.warp<x>]}
  return %0 : tensor<3x64xi32>
}

// A lane reads only its own elements, so that the loop can be hoisted next.
// CHECK-LABEL: func @interleaved
// CHECK-NEXT: scf.forall ({{.*}} shared_outs(%[[SHARED:.*]] = %arg0)
// CHECK: tensor.extract_slice %[[SHARED]][%{{.*}}] [3] [4]
func.func @interleaved(%x: tensor<24xi32>) -> tensor<24xi32> {
  %0 = scf.forall (%w) = (0) to (24) step (12) shared_outs(%all = %x) -> (tensor<24xi32>) {
    %part = tensor.extract_slice %all[%w] [12] [1] : tensor<24xi32> to tensor<12xi32>
    %1 = scf.forall (%i) in (4) shared_outs(%d = %part) -> (tensor<12xi32>) {
      %own = tensor.extract_slice %d[%i] [3] [4] : tensor<12xi32> to tensor<3xi32>
      %tile = linalg.add ins(%own, %own : tensor<3xi32>, tensor<3xi32>) outs(%own : tensor<3xi32>) -> tensor<3xi32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %tile into %d[%i] [3] [4] : tensor<3xi32> into tensor<12xi32>
      }
    } {mapping = [#gpu.lane<linear_dim_0>]}
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %1 into %all[%w] [12] [1] : tensor<12xi32> into tensor<24xi32>
    }
  } {warps, mapping = [#gpu.warp<x>]}
  return %0 : tensor<24xi32>
}

// CHECK-LABEL: func @buffers
// CHECK-NEXT: scf.forall (%{{.*}}) in (2, 32)
// CHECK-NOT: scf.forall (
func.func @buffers(%x: memref<2x32xi32>) {
  scf.forall (%w) in (2) {
    %number = arith.index_cast %w : index to i32
    scf.forall (%i) in (32) {
      memref.store %number, %x[%w, %i] : memref<2x32xi32>
    } {mapping = [#gpu.lane<linear_dim_0>]}
  } {warps, mapping = [#gpu.warp<x>]}
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %payload : (!op) -> !op
    transform.foreach %functions : !op {
    ^bb0(%function: !op):
      %warps = transform.structured.match attributes {warps} in %function : (!op) -> !op
      transform.rota.merge_lanes %warps : (!op) -> !op
    }
    transform.yield
  }
}
