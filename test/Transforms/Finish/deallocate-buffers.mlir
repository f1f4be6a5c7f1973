// RUN: rota-opt %s --rota-deallocate-buffers --split-input-file | FileCheck %s

// CHECK-LABEL: @partly_freed(
// CHECK:       %[[FREED:.*]] = memref.alloc
// CHECK:       %[[LEAKED:.*]] = memref.alloc
// CHECK:       memref.copy %[[FREED]], %[[LEAKED]]
// CHECK-NEXT:  memref.dealloc %[[FREED]]
// CHECK:       memref.load
// CHECK-NEXT:  memref.dealloc %[[LEAKED]]
// CHECK-NEXT:  return
func.func @partly_freed(%i: index) -> f32 {
  %freed = memref.alloc() : memref<4xf32>
  %leaked = memref.alloc() : memref<4xf32>
  memref.copy %freed, %leaked : memref<4xf32> to memref<4xf32>
  memref.dealloc %freed : memref<4xf32>
  %view = memref.cast %leaked : memref<4xf32> to memref<?xf32>
  %r = memref.load %view[%i] : memref<?xf32>
  return %r : f32
}

// -----

// CHECK-LABEL: @carried(
// CHECK:       scf.for {{.*}} -> (memref<4xf32>, i1)
// CHECK:         memref.copy
// CHECK:         memref.dealloc
// CHECK:         scf.yield
// CHECK:       memref.dealloc
func.func @carried(%lower: index, %upper: index, %step: index, %first: memref<4xf32>) {
  %last = scf.for %i = %lower to %upper step %step iter_args(%old = %first) -> memref<4xf32> {
    %new = memref.alloc() : memref<4xf32>
    memref.copy %old, %new : memref<4xf32> to memref<4xf32>
    scf.yield %new : memref<4xf32>
  }
  memref.copy %last, %first : memref<4xf32> to memref<4xf32>
  return
}

// -----

// The address may be in use anywhere, so the buffer lives until the call ends.
// CHECK-LABEL: @address_taken(
// CHECK-NOT:   memref.dealloc
// CHECK:       return
func.func @address_taken() -> index {
  %t = memref.alloc() : memref<4xf32>
  %address = memref.extract_aligned_pointer_as_index %t : memref<4xf32> -> index
  return %address : index
}
