// RUN: rota-opt %s --canonicalize --cse | FileCheck %s

// A false condition drops its choice, and a true one all after it. Unused inputs go with them.
// CHECK-LABEL: func @constant_conditions
// CHECK-SAME: (%{{.+}}: tensor<4xf32>, %[[B:.+]]: tensor<8xf32>, %[[V:.+]]: f32, %{{.+}}: tensor<4xf32>, %[[P:.+]]: i1)
// CHECK: rota.gather ins(%[[B]], %[[V]] : tensor<8xf32>, f32)
// CHECK: rota.choose input 0[%{{.+}}] if %[[P]], input 1{{$}}
func.func @constant_conditions(%a: tensor<4xf32>, %b: tensor<8xf32>, %value: f32, %dest: tensor<4xf32>, %p: i1) -> tensor<4xf32> {
  %true = arith.constant true
  %false = arith.constant false
  %y = rota.gather ins(%a, %b, %value : tensor<4xf32>, tensor<8xf32>, f32) outs(%dest : tensor<4xf32>) {
  ^bb0(%i: index):
    rota.choose input 0[%i] if %false, input 1[%i] if %p, input 2 if %true, skip
  } -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// CHECK-LABEL: func @equal_choices
// CHECK: rota.gather ins(%{{[^,]+}} : tensor<8xf32>)
// CHECK: rota.choose input 0[%{{[^ ]+}}]{{$}}
func.func @equal_choices(%x: tensor<8xf32>, %dest: tensor<4xf32>, %p: i1) -> tensor<4xf32> {
  %y = rota.gather ins(%x, %x : tensor<8xf32>, tensor<8xf32>) outs(%dest : tensor<4xf32>) {
  ^bb0(%i: index):
    rota.choose input 0[%i] if %p, input 1[%i]
  } -> tensor<4xf32>
  return %y : tensor<4xf32>
}

// CHECK-LABEL: func @copies_and_skips
// CHECK-SAME: (%[[X:.+]]: tensor<4xf32>, %[[D:.+]]: tensor<4xf32>, %{{.+}}: memref<4xf32>)
// CHECK-NEXT: return %[[X]], %[[X]], %[[D]]
func.func @copies_and_skips(%x: tensor<4xf32>, %dest: tensor<4xf32>, %buffer: memref<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %gathered = rota.gather ins(%x : tensor<4xf32>) outs(%dest : tensor<4xf32>) {
  ^bb0(%i: index):
    rota.choose input 0[%i]
  } -> tensor<4xf32>
  %scattered = rota.scatter ins(%x : tensor<4xf32>) outs(%dest : tensor<4xf32>) {
  ^bb0(%i: index):
    rota.choose dest[%i]
  } -> tensor<4xf32>
  %skipped = rota.scatter ins(%x : tensor<4xf32>) outs(%dest : tensor<4xf32>) {
  ^bb0(%i: index):
    rota.choose skip
  } -> tensor<4xf32>
  rota.gather outs(%buffer : memref<4xf32>) {
  ^bb0(%i: index):
    rota.choose skip
  }
  return %gathered, %scattered, %skipped : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// Dynamic sizes may differ, and a square may be transposed.
// CHECK-LABEL: func @no_copies
// CHECK-COUNT-2: rota.gather
func.func @no_copies(%x: tensor<?xf32>, %dest: tensor<?xf32>, %square: tensor<4x4xf32>) -> (tensor<?xf32>, tensor<4x4xf32>) {
  %start = rota.gather ins(%x : tensor<?xf32>) outs(%dest : tensor<?xf32>) {
  ^bb0(%i: index):
    rota.choose input 0[%i]
  } -> tensor<?xf32>
  %turned = rota.gather ins(%square : tensor<4x4xf32>) outs(%square : tensor<4x4xf32>) {
  ^bb0(%i: index, %j: index):
    rota.choose input 0[%j, %i]
  } -> tensor<4x4xf32>
  return %start, %turned : tensor<?xf32>, tensor<4x4xf32>
}

// An op on buffers stays without a user, and sees through casts.
// CHECK-LABEL: func @buffer_casts
// CHECK-NEXT: rota.scatter ins(%{{.+}} : memref<4xf32>) outs(%{{.+}} : memref<4xf32>)
func.func @buffer_casts(%x: memref<4xf32>, %dest: memref<4xf32>) {
  %from = memref.cast %x : memref<4xf32> to memref<?xf32>
  %to = memref.cast %dest : memref<4xf32> to memref<?xf32>
  rota.scatter ins(%from : memref<?xf32>) outs(%to : memref<?xf32>) {
  ^bb0(%i: index):
    rota.choose dest[%i]
  }
  return
}

// CHECK-LABEL: func @tensor_casts
// CHECK-NEXT: %[[Y:.+]] = rota.gather ins(%{{.+}} : tensor<8xf32>) outs(%{{.+}} : tensor<4xf32>)
// CHECK: tensor.cast %[[Y]] : tensor<4xf32> to tensor<?xf32>
func.func @tensor_casts(%x: tensor<8xf32>, %dest: tensor<4xf32>) -> tensor<?xf32> {
  %from = tensor.cast %x : tensor<8xf32> to tensor<?xf32>
  %to = tensor.cast %dest : tensor<4xf32> to tensor<?xf32>
  %y = rota.gather ins(%from : tensor<?xf32>) outs(%to : tensor<?xf32>) {
  ^bb0(%i: index):
    rota.choose input 0[%i]
  } -> tensor<?xf32>
  return %y : tensor<?xf32>
}

// CHECK-LABEL: func @only_the_size
// CHECK-SAME: (%{{.+}}: tensor<4xf32>, %[[D:.+]]: tensor<?xf32>)
// CHECK-NOT: rota.
// CHECK: %[[SIZE:.+]] = tensor.dim %[[D]]
// CHECK-NEXT: return %[[SIZE]]
func.func @only_the_size(%x: tensor<4xf32>, %dest: tensor<?xf32>) -> index {
  %c0 = arith.constant 0 : index
  %y = rota.scatter ins(%x : tensor<4xf32>) outs(%dest : tensor<?xf32>) {
  ^bb0(%i: index):
    rota.choose dest[%i]
  } -> tensor<?xf32>
  %z = rota.update %y : tensor<?xf32> {
  ^bb0(%buffer: memref<?xf32, strided<[?], offset: ?>>):
  }
  %size = tensor.dim %z, %c0 : tensor<?xf32>
  return %size : index
}

// CHECK-LABEL: func @buffer_written_between
// CHECK: rota.gather
// CHECK: memref.store
// CHECK: rota.gather
func.func @buffer_written_between(%x: memref<4xf32>, %dest: tensor<4xf32>, %value: f32, %n: index) -> (tensor<4xf32>, tensor<4xf32>) {
  %before = rota.gather ins(%x : memref<4xf32>) outs(%dest : tensor<4xf32>) {
  ^bb0(%i: index):
    rota.choose input 0[%i]
  } -> tensor<4xf32>
  memref.store %value, %x[%n] : memref<4xf32>
  %after = rota.gather ins(%x : memref<4xf32>) outs(%dest : tensor<4xf32>) {
  ^bb0(%i: index):
    rota.choose input 0[%i]
  } -> tensor<4xf32>
  return %before, %after : tensor<4xf32>, tensor<4xf32>
}
