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

// -----

// CHECK-NOT:   rota.launch
// CHECK-LABEL: @carried_through_launches(
// CHECK:       scf.for
// CHECK:         %[[NEXT:.*]] = memref.alloc()
// CHECK-NEXT:    gpu.launch_func @kernels::@step {{.*}}, %[[NEXT]] : memref<4xf32>)
// CHECK:         memref.dealloc
// CHECK:         scf.yield %[[NEXT]]
// CHECK-NOT:   rota.launch
module attributes {gpu.container_module} {
  gpu.binary @kernels [#gpu.object<#nvvm.target, "">]
  func.func @carried_through_launches(%first: memref<4xf32>, %n: index) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %last = scf.for %i = %c0 to %n step %c1 iter_args(%previous = %first) -> memref<4xf32> {
      %next = memref.alloc() : memref<4xf32>
      gpu.launch_func @kernels::@step blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1)
        args(%previous : memref<4xf32>, %next : memref<4xf32>)
      scf.yield %next : memref<4xf32>
    }
    return
  }
}
