// RUN: rota-opt %s --rota-expand-strided-copies | FileCheck %s

// CHECK-LABEL: @strided(
// CHECK:       scf.for %[[I:.*]] = %c0 to %dim
// CHECK-NEXT:    scf.for %[[J:.*]] = %c0 to %c4
// CHECK-NEXT:      %[[ELEMENT:.*]] = memref.load %arg0[%[[I]], %[[J]]]
// CHECK-NEXT:      memref.store %[[ELEMENT]], %arg1[%[[I]], %[[J]]]
func.func @strided(%a: memref<?x4xf32, strided<[9, 1]>>, %b: memref<?x4xf32>) {
  memref.copy %a, %b : memref<?x4xf32, strided<[9, 1]>> to memref<?x4xf32>
  return
}

// CHECK-LABEL: @dense(
// CHECK-NEXT:  memref.copy
func.func @dense(%a: memref<?x4xf32>, %b: memref<?x4xf32>) {
  memref.copy %a, %b : memref<?x4xf32> to memref<?x4xf32>
  return
}

// CHECK-LABEL: @short_row
// CHECK: %[[ROW:.+]] = vector.load %arg0{{.*}}, vector<4xf32>
// CHECK-NEXT: vector.store %[[ROW]], %arg1
func.func @short_row(%from: memref<1x4xf32, strided<[?, 1], offset: ?>>, %to: memref<1x4xf32>) {
  memref.copy %from, %to : memref<1x4xf32, strided<[?, 1], offset: ?>> to memref<1x4xf32>
  return
}
