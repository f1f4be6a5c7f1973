// RUN: rota-opt %s --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" \
// RUN:   | FileCheck %s --implicit-check-not=memref.alloc --implicit-check-not=memref.copy

// CHECK-LABEL: func @in_place
// CHECK-SAME: (%[[X:.+]]: memref<4xf32>, %[[V:.+]]: f32, %[[D:.+]]: memref<8xf32>, %{{.+}}: i1)
// CHECK: rota.gather ins(%[[V]] : f32) outs(%[[D]] : memref<8xf32>)
// CHECK: } {note}
// CHECK: rota.scatter ins(%[[X]] : memref<4xf32>) outs(%[[D]] : memref<8xf32>)
// CHECK: %[[VIEW:.+]] = memref.cast %[[D]]
// CHECK-NEXT: linalg.fill ins(%[[V]] : f32) outs(%[[VIEW]] :
// CHECK-NEXT: return %[[D]]
func.func @in_place(%x: tensor<4xf32>, %value: f32, %dest: tensor<8xf32>, %p: i1) -> tensor<8xf32> {
  %gathered = rota.gather ins(%value : f32) outs(%dest : tensor<8xf32>) {
  ^bb0(%i: index):
    rota.choose skip if %p, input 0
  } {note} -> tensor<8xf32>
  %scattered = rota.scatter ins(%x : tensor<4xf32>) outs(%gathered : tensor<8xf32>) {
  ^bb0(%i: index):
    rota.choose dest[%i]
  } -> tensor<8xf32>
  %updated = rota.update %scattered : tensor<8xf32> {
  ^bb0(%buffer: memref<8xf32, strided<[?], offset: ?>>):
    linalg.fill ins(%value : f32) outs(%buffer : memref<8xf32, strided<[?], offset: ?>>)
  }
  return %updated : tensor<8xf32>
}

// CHECK-LABEL: func @reads_its_dest
// CHECK-SAME: (%[[X:.+]]: memref<4x4xf32>)
// CHECK: %[[NEW:.+]] = memref.alloc
// CHECK: rota.gather ins(%[[X]] : memref<4x4xf32>) outs(%[[NEW]] :
func.func @reads_its_dest(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %y = rota.gather ins(%x : tensor<4x4xf32>) outs(%x : tensor<4x4xf32>) {
  ^bb0(%i: index, %j: index):
    rota.choose input 0[%j, %i]
  } -> tensor<4x4xf32>
  return %y : tensor<4x4xf32>
}

// A destination that cannot be written is copied for the ops that keep some of it.
// CHECK-LABEL: func @old_values
func.func @old_values(%x: tensor<4xf32>, %value: f32, %dest: tensor<8xf32> {bufferization.writable = false}, %p: i1)
    -> (tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>) {
  // CHECK: memref.alloc
  // CHECK-NEXT: rota.gather
  %filled = rota.gather ins(%value : f32) outs(%dest : tensor<8xf32>) {
  ^bb0(%i: index):
    rota.choose input 0
  } -> tensor<8xf32>
  // CHECK: memref.alloc
  // CHECK-NEXT: memref.copy
  // CHECK-NEXT: rota.gather
  %skipped = rota.gather ins(%value : f32) outs(%dest : tensor<8xf32>) {
  ^bb0(%i: index):
    rota.choose input 0 if %p, skip
  } -> tensor<8xf32>
  // CHECK: memref.alloc
  // CHECK-NEXT: memref.copy
  // CHECK-NEXT: rota.scatter
  %scattered = rota.scatter ins(%x : tensor<4xf32>) outs(%dest : tensor<8xf32>) {
  ^bb0(%i: index):
    rota.choose dest[%i]
  } -> tensor<8xf32>
  // CHECK: memref.alloc
  // CHECK-NEXT: memref.copy
  // CHECK-NEXT: memref.cast
  // CHECK-NEXT: linalg.negf
  %negated = rota.update %dest : tensor<8xf32> {
  ^bb0(%buffer: memref<8xf32, strided<[?], offset: ?>>):
    linalg.negf ins(%buffer : memref<8xf32, strided<[?], offset: ?>>) outs(%buffer : memref<8xf32, strided<[?], offset: ?>>)
  }
  // CHECK: memref.alloc
  // CHECK-NEXT: memref.cast
  // CHECK-NEXT: linalg.fill
  %overwritten = rota.update overwrites %dest : tensor<8xf32> {
  ^bb0(%buffer: memref<8xf32, strided<[?], offset: ?>>):
    linalg.fill ins(%value : f32) outs(%buffer : memref<8xf32, strided<[?], offset: ?>>)
  }
  return %filled, %skipped, %scattered, %negated, %overwritten : tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>, tensor<8xf32>
}

// CHECK-LABEL: func @other_memory_space
// CHECK: %[[SHARED:.+]] = memref.alloc() {{.*}} : memref<8xf32, 3>
// CHECK-NEXT: memref.memory_space_cast %[[SHARED]] : memref<8xf32, 3> to memref<8xf32>
// CHECK: memref.load %[[SHARED]]
func.func @other_memory_space(%value: f32, %i: index) -> f32 {
  %shared = bufferization.alloc_tensor() {memory_space = 3} : tensor<8xf32>
  %filled = rota.update overwrites %shared : tensor<8xf32> {
  ^bb0(%buffer: memref<8xf32, strided<[?], offset: ?>>):
    linalg.fill ins(%value : f32) outs(%buffer : memref<8xf32, strided<[?], offset: ?>>)
  }
  %element = tensor.extract %filled[%i] : tensor<8xf32>
  return %element : f32
}
