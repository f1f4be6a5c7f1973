// RUN: rota-opt %s --rota-lower-expansions | FileCheck %s

// CHECK-LABEL: @dynamic(
// CHECK:       %[[BASE:.*]], %[[OFFSET:.*]], %{{.*}}, %[[STRIDE:.*]] = memref.extract_strided_metadata %arg0
// CHECK:       %[[OUTER:.*]] = arith.muli %[[STRIDE]], %arg2
// CHECK:       memref.reinterpret_cast %[[BASE]] to offset: [%[[OFFSET]]], sizes: [%arg1, %arg2], strides: [%[[OUTER]], 2]
func.func @dynamic(%a: memref<?xf32, strided<[2], offset: ?>>, %m: index, %n: index) -> memref<?x?xf32, strided<[?, 2], offset: ?>> {
  %r = memref.expand_shape %a [[0, 1]] output_shape [%m, %n] : memref<?xf32, strided<[2], offset: ?>> into memref<?x?xf32, strided<[?, 2], offset: ?>>
  return %r : memref<?x?xf32, strided<[?, 2], offset: ?>>
}

// CHECK-LABEL: @static(
// CHECK-NEXT:  memref.expand_shape
func.func @static(%a: memref<6xf32>) -> memref<2x3xf32> {
  %r = memref.expand_shape %a [[0, 1]] output_shape [2, 3] : memref<6xf32> into memref<2x3xf32>
  return %r : memref<2x3xf32>
}
