// RUN: rota-opt %s | rota-opt | FileCheck %s
// RUN: rota-opt %s --mlir-print-op-generic | rota-opt | FileCheck %s
// RUN: rota-opt %s --canonicalize | FileCheck %s --check-prefix=FOLD
// RUN: rota-opt %s --rota-lower-streams | FileCheck %s --check-prefix=LOWER --implicit-check-not=rota.stream
// RUN: %python -m against_numpy %s %t.so -s none
// RUN: %python -m against_numpy %s %t.so -s auto

// Copies a matrix in strips of columns, so that each copy goes on where one of the last strip ended.
// CHECK-LABEL: func @strips
// CHECK-SAME: %[[BYPASSES:[^ ]+]]: i1)
// CHECK: rota.streaming if %[[BYPASSES]] {
// CHECK: rota.stream %{{.+}} from %{{.+}}[%[[AT:.+]]] to %{{.+}}[%[[AT]]] {inner} : memref<?xi8>, memref<?xi8>
// CHECK: } {outer}

// LOWER-LABEL: func @strips
// LOWER: memref.alloca
// LOWER: call @rotaStreamBegin
// LOWER-COUNT-2: scf.for
// LOWER: call @rotaStreamCopy
// LOWER: call @rotaStreamEnd

// NUMPY: lambda x, y, width, bypasses: (x, x)
// INPUTS: rand(5, 333) * 99, np.zeros((5, 333)), 100, 1
// INPUTS: rand(5, 333) * 99, np.zeros((5, 333)), 100, 0
// INPUTS: rand(5, 333) * 99, np.zeros((5, 333)), 63, 1
// INPUTS: rand(5, 256) * 99, np.zeros((5, 256)), 64, 1
// INPUTS: rand(1024, 201) * 99, np.zeros((1024, 201)), 67, 1
// INPUTS: rand(1100, 201) * 99, np.zeros((1100, 201)), 67, 1
func.func @strips(%x: memref<?x?xi8>, %y: memref<?x?xi8>, %width: index, %bypasses: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = memref.dim %x, %c0 : memref<?x?xi8>
  %columns = memref.dim %x, %c1 : memref<?x?xi8>
  %from = memref.collapse_shape %x [[0, 1]] : memref<?x?xi8> into memref<?xi8>
  %to = memref.collapse_shape %y [[0, 1]] : memref<?x?xi8> into memref<?xi8>
  rota.streaming if %bypasses {
    scf.for %j = %c0 to %columns step %width {
      %count = affine.min affine_map<(j)[width, columns] -> (width, columns - j)>(%j)[%width, %columns]
      scf.for %i = %c0 to %rows step %c1 {
        %at = affine.apply affine_map<(i, j)[columns] -> (i * columns + j)>(%i, %j)[%columns]
        rota.stream %count from %from[%at] to %to[%at] {inner} : memref<?xi8>, memref<?xi8>
      }
    }
  } {outer}
  return
}

// A view's offset counts, and one with a stride is copied in the usual way.
// FOLD-LABEL: func @views
// FOLD-NOT: memref.cast
// FOLD: rota.stream {{.*}} : memref<90xf32>, memref<45xf32, strided<[1], offset: 45>>

// LOWER-LABEL: func @views
// LOWER: call @rotaStreamCopy
// LOWER: memref.copy

// NUMPY: lambda x, y, count: (x, np.concatenate([np.stack([x[3:25], y[1:44:2]], 1).ravel(), y[44:48], x[3 : 3 + count], y[48 + count :]]))
// INPUTS: rand(90), rand(90), 41
// INPUTS: rand(90), rand(90), 0
func.func @views(%x: memref<90xf32>, %y: memref<90xf32>, %count: index) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c22 = arith.constant 22 : index
  %true = arith.constant true
  %from = memref.cast %x : memref<90xf32> to memref<?xf32>
  %half = memref.subview %y[45] [45] [1] : memref<90xf32> to memref<45xf32, strided<[1], offset: 45>>
  %even = memref.subview %y[0] [22] [2] : memref<90xf32> to memref<22xf32, strided<[2]>>
  rota.streaming if %true {
    rota.stream %count from %from[%c3] to %half[%c3] : memref<?xf32>, memref<45xf32, strided<[1], offset: 45>>
    rota.stream %c22 from %x[%c3] to %even[%c0] : memref<90xf32>, memref<22xf32, strided<[2]>>
  }
  return
}
