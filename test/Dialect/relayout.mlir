// RUN: rota-opt %s | rota-opt | FileCheck %s
// RUN: rota-opt %s --mlir-print-op-generic | rota-opt | FileCheck %s

// CHECK-LABEL: func @gather
// CHECK-SAME: (%[[X:.+]]: tensor<4x?xf32>, %[[S:.+]]: memref<f32>, %[[V:.+]]: f32, %[[D:.+]]: tensor<?x4xf32>, %[[P:.+]]: i1, %[[Q:.+]]: i1)
// CHECK: rota.gather ins(%[[X]], %[[S]], %[[V]] : tensor<4x?xf32>, memref<f32>, f32) outs(%[[D]] : tensor<?x4xf32>) {
// CHECK-NEXT: ^bb0(%[[I:.+]]: index, %[[J:.+]]: index):
// CHECK-NEXT: %[[BELOW:.+]] = arith.cmpi
// CHECK-NEXT: rota.choose input 0[%[[J]], %[[I]]] if %[[BELOW]], input 1 if %[[P]], skip if %[[Q]], input 2 {inner}
// CHECK-NEXT: } {outer} -> tensor<?x4xf32>
func.func @gather(%x: tensor<4x?xf32>, %scalar: memref<f32>, %value: f32, %dest: tensor<?x4xf32>, %p: i1, %q: i1) -> tensor<?x4xf32> {
  %y = rota.gather ins(%x, %scalar, %value : tensor<4x?xf32>, memref<f32>, f32) outs(%dest : tensor<?x4xf32>) {
  ^bb0(%i: index, %j: index):
    %below = arith.cmpi sgt, %i, %j : index
    rota.choose input 0[%j, %i] if %below, input 1[] if %p, skip if %q, input 2 {inner}
  } {outer} -> tensor<?x4xf32>
  return %y : tensor<?x4xf32>
}

// CHECK-LABEL: func @no_inputs
// CHECK-NEXT: rota.gather outs(%{{.+}} : memref<i8>) {
// CHECK-NEXT: rota.choose skip
// CHECK-NEXT: }{{$}}
func.func @no_inputs(%dest: memref<i8>) {
  rota.gather outs(%dest : memref<i8>) {
    rota.choose skip
  }
  return
}

// CHECK-LABEL: func @scatter
// CHECK-SAME: (%[[X:.+]]: tensor<4xi8>, %[[T:.+]]: tensor<4x4xi8>, %[[M:.+]]: memref<?xi8, strided<[2]>>, %[[P:.+]]: i1)
// CHECK: rota.scatter ins(%[[X]] : tensor<4xi8>) outs(%[[T]] : tensor<4x4xi8>) {
// CHECK-NEXT: ^bb0(%[[I:.+]]: index):
// CHECK-NEXT: rota.choose dest[%[[I]], %[[I]]] if %[[P]], skip
// CHECK-NEXT: } -> tensor<4x4xi8>
// CHECK-NEXT: {{^ *}}rota.scatter ins(%[[X]] : tensor<4xi8>) outs(%[[M]] : memref<?xi8, strided<[2]>>) {
func.func @scatter(%x: tensor<4xi8>, %tensor: tensor<4x4xi8>, %buffer: memref<?xi8, strided<[2]>>, %p: i1) -> tensor<4x4xi8> {
  %y = rota.scatter ins(%x : tensor<4xi8>) outs(%tensor : tensor<4x4xi8>) {
  ^bb0(%i: index):
    rota.choose dest[%i, %i] if %p, skip
  } -> tensor<4x4xi8>
  rota.scatter ins(%x : tensor<4xi8>) outs(%buffer : memref<?xi8, strided<[2]>>) {
  ^bb0(%i: index):
    rota.choose dest[%i]
  }
  return %y : tensor<4x4xi8>
}

// CHECK-LABEL: func @update
// CHECK: %[[Y:.+]] = rota.update %{{.+}} : tensor<f32> {
// CHECK-NEXT: ^bb0(%[[B:.+]]: memref<f32, strided<[], offset: ?>>):
// CHECK-NEXT: memref.store %{{.+}}, %[[B]][]
// CHECK-NEXT: } {note}
// CHECK-NEXT: rota.update overwrites %[[Y]] : tensor<f32> {
func.func @update(%x: tensor<f32>, %value: f32) -> tensor<f32> {
  %y = rota.update %x : tensor<f32> {
  ^bb0(%buffer: memref<f32, strided<[], offset: ?>>):
    memref.store %value, %buffer[] : memref<f32, strided<[], offset: ?>>
  } {note}
  %z = rota.update overwrites %y : tensor<f32> {
  ^bb0(%buffer: memref<f32, strided<[], offset: ?>>):
    memref.store %value, %buffer[] : memref<f32, strided<[], offset: ?>>
  }
  return %z : tensor<f32>
}
