// RUN: rota-opt %s --rota-flatten-kernel-arguments | FileCheck %s

!strided = memref<4x8xf32, strided<[?, 1], offset: ?>>

// CHECK-LABEL: @k(
// CHECK-SAME:    %arg0: memref<4x8xf32>,
// CHECK-SAME:    %arg1: memref<f32> {llvm.align = 16 : i64}, %[[ROWS:arg2]]: index, %[[COLUMNS:arg3]]: index,
// CHECK-SAME:    %arg4: memref<f32>, %[[OFFSET:.*]]: index, %[[STRIDE:.*]]: index) workgroup(
// CHECK:       %[[PLANE:.*]] = arith.muli %[[COLUMNS]], %c8
// CHECK:       memref.reinterpret_cast %arg1 to offset: [0], sizes: [%[[ROWS]], %[[COLUMNS]], 8], strides: [%[[PLANE]], 8, 1]
// CHECK:       memref.reinterpret_cast %arg4 to offset: [%[[OFFSET]]], sizes: [4, 8], strides: [%[[STRIDE]], 1]
gpu.module @kernels {
  gpu.func @k(%static: memref<4x8xf32>, %dense: memref<?x?x8xf32> {llvm.align = 16}, %strided: !strided)
      workgroup(%tile: memref<4xf32, 3>) kernel {
    gpu.return
  }
}
