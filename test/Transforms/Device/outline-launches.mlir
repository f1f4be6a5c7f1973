// RUN: rota apply %s -t sm_90a -s %S/Inputs/outline.mlir | FileCheck %s

!shared = memref<4xf32, #gpu.address_space<workgroup>>

// CHECK: module attributes {gpu.container_module

// The kernel computes its own index and view, from what it cannot compute.
// CHECK-LABEL: func.func @sinks(
// CHECK-SAME:    %[[A:.*]]: memref<?xf32>, %[[N:.*]]: index)
// CHECK:       gpu.launch_func @kernels::@sinks_kernel blocks in (%[[N]], %c1, %c1) threads in (%c4, %c1, %c1) args(%[[N]] : index, %[[A]] : memref<?xf32>)
func.func @sinks(%a: memref<?xf32>, %n: index) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  %start = arith.muli %n, %c4 : index
  %view = memref.subview %a[%start] [4] [1] : memref<?xf32> to memref<4xf32, strided<[1], offset: ?>>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    memref.store %zero, %view[%tx] : memref<4xf32, strided<[1], offset: ?>>
    gpu.terminator
  }
  return
}

// CHECK-LABEL: func.func @clusters(
// CHECK:       %[[TOKEN:.*]] = gpu.wait async
// CHECK:       %[[DONE:.*]] = gpu.launch_func async [%[[TOKEN]]] @kernels::@clusters_kernel clusters in (%c2, %c1, %c1) blocks in (%c8, %c1, %c1) {{.*}} dynamic_shared_memory_size %c64_i32
// CHECK:       gpu.wait [%[[DONE]]]
func.func @clusters(%a: memref<8xindex>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %bytes = arith.constant 64 : i32
  %token = gpu.wait async
  %done = gpu.launch async [%token] clusters(%cx, %cy, %cz) in (%kx = %c2, %ky = %c1, %kz = %c1) blocks(%bx, %by, %bz) in (%gx = %c8, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) dynamic_shared_memory_size %bytes {
    memref.store %kx, %a[%bx] : memref<8xindex>
    gpu.terminator
  }
  gpu.wait [%done]
  return
}

// CHECK-LABEL: func.func @symbols(
// CHECK:       %[[TABLE:.*]] = memref.get_global @table
// CHECK:       gpu.launch_func {{.*}} args(%[[TABLE]] : memref<4xf32>)
memref.global "private" @table : memref<4xf32> = dense<1.0>
memref.global "private" @tile : !shared
func.func @symbols() {
  %c1 = arith.constant 1 : index
  %tile = memref.get_global @tile : !shared
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    %table = memref.get_global @table : memref<4xf32>
    %x = memref.load %table[%tx] : memref<4xf32>
    %y = func.call @twice(%x) : (f32) -> f32
    memref.store %y, %tile[%tx] : !shared
    gpu.terminator
  }
  return
}

func.func private @twice(%x: f32) -> f32 {
  %y = arith.addf %x, %x : f32
  return %y : f32
}

func.func @facts(%a: memref<4xf32>, %b: memref<4xf32>, %bytes: memref<64xi8>, %shift: index, %which: i1) {
  %c1 = arith.constant 1 : index
  %temporary = memref.alloc() : memref<4xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) function(@callers) {
    memref.copy %a, %temporary : memref<4xf32> to memref<4xf32>
    memref.copy %temporary, %b : memref<4xf32> to memref<4xf32>
    gpu.terminator
  }
  %shifted = memref.view %bytes[%shift][] : memref<64xi8> to memref<4xf32>
  %either = arith.select %which, %shifted, %temporary : memref<4xf32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) function(@unknown) {
    memref.copy %either, %temporary : memref<4xf32> to memref<4xf32>
    gpu.terminator
  }
  return
}

// One module holds them all.
// CHECK-LABEL: gpu.module @kernels
// CHECK-NEXT:  memref.global "private" @tile
// CHECK-NEXT:  func.func private @twice

// CHECK-LABEL: gpu.func @sinks_kernel(
// CHECK-SAME:    %[[N:.*]]: index, %[[A:.*]]: memref<?xf32> {llvm.align = 16 : i64, llvm.noalias})
// CHECK-SAME:    kernel attributes {known_block_size = array<i32: 4, 1, 1>} {
// CHECK:       %[[START:.*]] = arith.muli %[[N]], %c4
// CHECK:       memref.subview %[[A]][%[[START]]]

// Stock outlining reads the number of clusters here, with `gpu.cluster_dim`.
// CHECK-LABEL: gpu.func @clusters_kernel(
// CHECK-SAME:    known_cluster_size = array<i32: 2, 1, 1>, known_grid_size = array<i32: 8, 1, 1>
// CHECK:       %[[SIZE:.*]] = gpu.cluster_dim_blocks x
// CHECK-NEXT:  memref.store %[[SIZE]]

// CHECK-LABEL: gpu.func @symbols_kernel(
// CHECK:       memref.get_global @tile

// The caller's two memrefs may overlap.
// CHECK-LABEL: gpu.func @callers(
// CHECK-SAME:    {llvm.align = 16 : i64}, %arg1: memref<4xf32> {llvm.align = 16 : i64, llvm.noalias}, %arg2: memref<4xf32> {llvm.align = 16 : i64})
// CHECK-LABEL: gpu.func @unknown(
// CHECK-SAME:    %arg0: memref<4xf32>, %arg1: memref<4xf32> {llvm.align = 16 : i64})
// CHECK-NOT:   gpu.module
