// RUN: rota-opt %s --rota-hoist-allocations | FileCheck %s

// A buffer that a kernel might be given must not be on the host's stack.
// CHECK-LABEL: @placed(
// CHECK-NEXT:  memref.alloca() {{.*}} : memref<f32>
// CHECK-NEXT:  memref.alloc() {{.*}} : memref<4xf32>
module attributes {rota.target = #rota.target<"sm_80">} {
  func.func private @use(memref<4xf32>)
  func.func @placed(%x: f32) {
    %own = memref.alloc() : memref<f32>
    %passed = memref.alloca() : memref<4xf32>
    memref.store %x, %own[] : memref<f32>
    func.call @use(%passed) : (memref<4xf32>) -> ()
    return
  }
}
