// The check follows a launch into its kernel: generated indices stay within
// their table, and the kernel's arithmetic is counted.

// RUN: rota bench %s -s none -t sm_80 --device=sim --json | FileCheck %s
// CHECK: "checked":true
// CHECK-SAME: "flops":32,

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @look_up(%table: memref<5xf32>, %keys: memref<32xi32>, %out: memref<32xf32>) kernel {
      %thread = gpu.thread_id x
      %key = memref.load %keys[%thread] : memref<32xi32>
      %row = arith.index_cast %key : i32 to index
      %x = memref.load %table[%row] : memref<5xf32>
      %square = arith.mulf %x, %x : f32
      memref.store %square, %out[%thread] : memref<32xf32>
      gpu.return
    }
  }

  func.func @f(%table: memref<5xf32>, %keys: memref<32xi32>, %out: memref<32xf32>) {
    %c1 = arith.constant 1 : index
    %c32 = arith.constant 32 : index
    gpu.launch_func @kernels::@look_up blocks in (%c1, %c1, %c1) threads in (%c32, %c1, %c1)
      args(%table : memref<5xf32>, %keys : memref<32xi32>, %out : memref<32xf32>)
    return
  }
}
