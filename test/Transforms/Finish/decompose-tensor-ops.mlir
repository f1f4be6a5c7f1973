// RUN: rota-opt %s --convert-elementwise-to-linalg --rota-decompose-tensor-ops --cse | FileCheck %s

// CHECK-LABEL: @pack(
// CHECK-SAME:    %[[SOURCE:.*]]: tensor<?xf32>, %[[DEST:.*]]: tensor<?x4xf32>, %[[PAD:.*]]: f32
// CHECK:       linalg.generic {{.*}} outs(%[[DEST]]
// CHECK:         %[[OUTER:.*]] = linalg.index 0
// CHECK:         %[[INNER:.*]] = linalg.index 1
// CHECK:         %[[START:.*]] = arith.muli %[[OUTER]], %c4
// CHECK:         %[[AT:.*]] = arith.addi %[[START]], %[[INNER]]
// CHECK:         scf.if
// CHECK-NEXT:      tensor.extract %[[SOURCE]][%[[AT]]]
// CHECK:         else
// CHECK-NEXT:      scf.yield %[[PAD]]
func.func @pack(%a: tensor<?xf32>, %d: tensor<?x4xf32>, %pad: f32) -> tensor<?x4xf32> {
  %r = linalg.pack %a padding_value(%pad : f32) inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<?xf32> -> tensor<?x4xf32>
  return %r : tensor<?x4xf32>
}

// CHECK-LABEL: @unpack(
// CHECK:       %[[AT:.*]] = linalg.index 0
// CHECK:       %[[INNER:.*]] = arith.remui %[[AT]], %c4
// CHECK:       %[[OUTER:.*]] = arith.divui %[[AT]], %c4
// CHECK:       tensor.extract %arg0[%[[OUTER]], %[[INNER]]]
func.func @unpack(%a: tensor<?x4xf32>, %d: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.unpack %a inner_dims_pos = [0] inner_tiles = [4] into %d : tensor<?x4xf32> -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// CHECK-LABEL: @gather_and_scatter(
// CHECK:       %[[GATHERED:.*]] = linalg.generic
// CHECK:         %[[FROM:.*]] = tensor.extract %arg1
// CHECK:         tensor.extract %arg0[%[[FROM]]]
// CHECK:       scf.for {{.*}} iter_args(%[[DEST:.*]] = %arg0)
// CHECK:         %[[ELEMENT:.*]] = tensor.extract %[[GATHERED]]
// CHECK:         %[[TO:.*]] = tensor.extract %arg1
// CHECK:         tensor.insert %[[ELEMENT]] into %[[DEST]][%[[TO]]]
func.func @gather_and_scatter(%a: tensor<9xf32>, %i: tensor<3x1xindex>) -> tensor<9xf32> {
  %g = tensor.gather %a[%i] gather_dims([0]) : (tensor<9xf32>, tensor<3x1xindex>) -> tensor<3xf32>
  %r = tensor.scatter %g into %a[%i] scatter_dims([0]) unique : (tensor<3xf32>, tensor<9xf32>, tensor<3x1xindex>) -> tensor<9xf32>
  return %r : tensor<9xf32>
}

// CHECK-LABEL: @softmax_on_buffers(
// CHECK:       bufferization.to_tensor %arg0
// CHECK:       arith.maxnumf
// CHECK:       math.exp
// CHECK:       arith.divf
// CHECK:       bufferization.materialize_in_destination %{{.*}} in writable %arg1
func.func @softmax_on_buffers(%a: memref<?xf32>, %b: memref<?xf32>) {
  linalg.softmax dimension(0) ins(%a : memref<?xf32>) outs(%b : memref<?xf32>)
  return
}

// CHECK-LABEL: @dynamic_winograd(
// CHECK:       scf.for %{{.*}} to %dim
// CHECK:         scf.for %{{.*}} to %dim
// CHECK:           tensor.extract_slice {{.*}} to tensor<1x3x3x1xf32>
// CHECK-COUNT-2:   linalg.matmul
func.func @dynamic_winograd(%w: tensor<?x3x3x?xf32>, %d: tensor<4x4x?x?xf32>) -> tensor<4x4x?x?xf32> {
  %r = linalg.winograd_filter_transform fmr(F_2_3) ins(%w : tensor<?x3x3x?xf32>) outs(%d : tensor<4x4x?x?xf32>) -> tensor<4x4x?x?xf32>
  return %r : tensor<4x4x?x?xf32>
}

// CHECK-LABEL: @splats(
// CHECK:       arith.constant dense<1.000000e+00> : tensor<8xf32>
// CHECK:       linalg.fill {{.*}} -> tensor<4096xf32>
func.func @splats() -> (tensor<8xf32>, tensor<4096xf32>) {
  %small = arith.constant dense<1.0> : tensor<8xf32>
  %large = arith.constant dense<1.0> : tensor<4096xf32>
  return %small, %large : tensor<8xf32>, tensor<4096xf32>
}

// CHECK-LABEL: @parallel_reduction(
// CHECK:       scf.for {{.*}} iter_args(%[[SUM:.*]] = %arg0)
// CHECK-NEXT:    %[[NEXT:.*]] = linalg.generic {{.*}} ins(%[[SUM]], %arg1
// CHECK:         scf.yield %[[NEXT]]
func.func @parallel_reduction(%init: tensor<4xi32>, %term: tensor<4xi32>, %n: index) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%init) -> tensor<4xi32> {
    scf.reduce(%term : tensor<4xi32>) {
    ^bb0(%x: tensor<4xi32>, %y: tensor<4xi32>):
      %sum = arith.addi %x, %y : tensor<4xi32>
      scf.reduce.return %sum : tensor<4xi32>
    }
  }
  return %r : tensor<4xi32>
}
