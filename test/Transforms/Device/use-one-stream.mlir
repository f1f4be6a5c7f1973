// RUN: rota-opt %s --rota-use-one-stream | FileCheck %s --implicit-check-not async --implicit-check-not gpu.wait

// CHECK-LABEL: @tokens(
// CHECK:       %[[M:.*]] = memref.alloc(%arg1) : memref<?xf32>
// CHECK-NEXT:  linalg.fill ins(%arg2 : f32) outs(%[[M]]
// CHECK-NEXT:  gpu.launch blocks
// CHECK-NEXT:    memref.store %arg2, %[[M]]
// CHECK:       memref.copy %[[M]], %arg0
// CHECK-NEXT:  memref.dealloc %[[M]]
// CHECK-NEXT:  return
func.func @tokens(%out: memref<?xf32>, %n: index, %x: f32) {
  %c1 = arith.constant 1 : index
  %t0 = gpu.wait async
  %m, %t1 = gpu.alloc async [%t0] (%n) : memref<?xf32>
  %t2 = gpu.memset async [%t1] %m, %x : memref<?xf32>, f32
  %t3 = gpu.launch async [%t2] blocks(%bx, %by, %bz) in (%gx = %n, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    memref.store %x, %m[%bx] : memref<?xf32>
    gpu.terminator
  }
  %t4 = gpu.memcpy async [%t3] %out, %m : memref<?xf32>, memref<?xf32>
  %t5 = gpu.dealloc async [%t4] %m : memref<?xf32>
  gpu.wait [%t5]
  return
}

// CHECK-LABEL: @carried(
// CHECK:       scf.for {{.*}} -> (i1)
func.func @carried(%n: index) {
  %first = gpu.wait async
  %last = scf.for %i = %n to %n step %n iter_args(%token = %first) -> !gpu.async.token {
    %next = gpu.wait async [%token]
    scf.yield %next : !gpu.async.token
  }
  gpu.wait [%last]
  return
}
