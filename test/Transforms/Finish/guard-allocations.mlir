// RUN: rota-opt %s --rota-guard-allocations | FileCheck %s

// CHECK-LABEL: @dynamic(
// CHECK:       %[[ELEMENTS:.*]] = arith.mulf
// CHECK:       %[[OVERFLOWS:.*]] = arith.cmpf ogt, %[[ELEMENTS]]
// CHECK-NEXT:  scf.if %[[OVERFLOWS]]
// CHECK-NEXT:    call @rotaOutOfMemory()
// CHECK:       memref.alloc
func.func @dynamic(%n: index) -> memref<?x8xf32> {
  %r = memref.alloc(%n) : memref<?x8xf32>
  return %r : memref<?x8xf32>
}

// CHECK-LABEL: @static(
// CHECK-NOT:   rotaOutOfMemory
// CHECK:       return
func.func @static() -> memref<1000x1000xf32> {
  %r = memref.alloc() : memref<1000x1000xf32>
  return %r : memref<1000x1000xf32>
}
