// RUN: rota-opt %s --rota-hoist-allocations --cse | FileCheck %s

func.func private @use(memref<?xf32>)

// CHECK-LABEL: @small(
// CHECK-NEXT:  memref.alloca() {alignment = 64 : i64} : memref<16xf32>
// CHECK-NEXT:  scf.for
// CHECK-NOT:   memref.dealloc
// CHECK:       return
func.func @small(%lower: index, %upper: index, %step: index, %x: f32) {
  scf.for %i = %lower to %upper step %step {
    %t = memref.alloc() : memref<16xf32>
    memref.store %x, %t[%i] : memref<16xf32>
    memref.dealloc %t : memref<16xf32>
  }
  return
}

// CHECK-LABEL: @too_large_for_the_stack(
// CHECK-NEXT:  %[[BUFFER:.*]] = memref.alloc() {alignment = 64 : i64} : memref<1000000xf32>
// CHECK-NEXT:  scf.for
// CHECK:       }
// CHECK-NEXT:  memref.dealloc %[[BUFFER]]
func.func @too_large_for_the_stack(%lower: index, %upper: index, %step: index, %x: f32) {
  scf.for %i = %lower to %upper step %step {
    %t = memref.alloca() : memref<1000000xf32>
    memref.store %x, %t[%i] : memref<1000000xf32>
  }
  return
}

// CHECK-LABEL: @bounded_tile(
// CHECK:       %[[BUFFER:.*]] = memref.alloc(%c256)
// CHECK-NEXT:  scf.for
// CHECK-NEXT:    %[[SIZE:.*]] = affine.min
// CHECK-NEXT:    memref.reinterpret_cast %[[BUFFER]] to offset: [0], sizes: [%[[SIZE]]], strides: [1]
func.func @bounded_tile(%lower: index, %upper: index, %step: index) {
  scf.for %i = %lower to %upper step %step {
    %size = affine.min affine_map<(i, n) -> (256, n - i)>(%i, %upper)
    %t = memref.alloc(%size) : memref<?xf32>
    func.call @use(%t) : (memref<?xf32>) -> ()
  }
  return
}

// CHECK-LABEL: @unbounded(
// CHECK-NEXT:  scf.for
// CHECK-NEXT:    memref.alloc
func.func @unbounded(%lower: index, %upper: index, %step: index) {
  scf.for %i = %lower to %upper step %step {
    %t = memref.alloc(%i) : memref<?xf32>
    func.call @use(%t) : (memref<?xf32>) -> ()
  }
  return
}

// CHECK-LABEL: @carried(
// CHECK-NEXT:  scf.for
// CHECK-NEXT:    memref.alloc
func.func @carried(%lower: index, %upper: index, %step: index, %first: memref<4xf32>) {
  %last = scf.for %i = %lower to %upper step %step iter_args(%old = %first) -> memref<4xf32> {
    %new = memref.alloc() : memref<4xf32>
    memref.copy %old, %new : memref<4xf32> to memref<4xf32>
    scf.yield %new : memref<4xf32>
  }
  return
}

// Iterations that may run at once cannot share a buffer.
// CHECK-LABEL: @parallel(
// CHECK-NEXT:  scf.forall
// CHECK-NEXT:    memref.alloc
func.func @parallel(%n: index) {
  scf.forall (%i) in (%n) {
    %t = memref.alloc(%n) : memref<?xf32>
    func.call @use(%t) : (memref<?xf32>) -> ()
  }
  return
}

// CHECK-LABEL: @recursive(
// CHECK-NEXT:  memref.alloc()
func.func @recursive(%i: index, %x: f32) {
  %t = memref.alloc() : memref<16xf32>
  memref.store %x, %t[%i] : memref<16xf32>
  call @recursive(%i, %x) : (index, f32) -> ()
  return
}

// CHECK-LABEL: @scope(
// CHECK-NEXT:  memref.alloca()
// CHECK-NEXT:  memref.store
func.func @scope(%i: index, %x: f32) {
  memref.alloca_scope {
    %t = memref.alloca() : memref<16xf32>
    memref.store %x, %t[%i] : memref<16xf32>
  }
  return
}
