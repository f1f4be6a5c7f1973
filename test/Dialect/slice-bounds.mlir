// Canonicalization keeps a subview valid when its buffer's size folds to 0.

// RUN: rota-opt %s --canonicalize | FileCheck %s
// RUN: %python -m against_numpy %s %t.so -s none

module attributes {rota.target = #rota.target<"host">} {
  // CHECK-LABEL: @empty
  // CHECK:         memref.subview %arg0[%c0, 1] [%dim, 2] [1, 1] : memref<0x4xf32>
  // NUMPY: lambda x, y: (x, y)
  // SHAPES: (0, 4), (0, 2)
  func.func @empty(%x: memref<0x4xf32>, %y: memref<?x2xf32>) {
    %c0 = arith.constant 0 : index
    %dynamic = memref.cast %x : memref<0x4xf32> to memref<?x4xf32>
    %rows = memref.dim %y, %c0 : memref<?x2xf32>
    %view = memref.subview %dynamic[0, 1] [%rows, 2] [1, 1] : memref<?x4xf32> to memref<?x2xf32, strided<[4, 1], offset: 1>>
    memref.copy %view, %y : memref<?x2xf32, strided<[4, 1], offset: 1>> to memref<?x2xf32>
    return
  }

  // CHECK-LABEL: @in_bounds
  // CHECK:         memref.subview %arg0[0, 1] [3, 2]
  // NUMPY: lambda x, y: (x, x[:, 1:3])
  func.func @in_bounds(%x: memref<3x4xf32>, %y: memref<3x2xf32>) {
    %view = memref.subview %x[0, 1] [3, 2] [1, 1] : memref<3x4xf32> to memref<3x2xf32, strided<[4, 1], offset: 1>>
    memref.copy %view, %y : memref<3x2xf32, strided<[4, 1], offset: 1>> to memref<3x2xf32>
    return
  }
}
