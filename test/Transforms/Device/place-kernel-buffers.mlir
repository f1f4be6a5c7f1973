// RUN: rota-opt %s --rota-place-kernel-buffers --split-input-file --verify-diagnostics \
// RUN:   | FileCheck %s --implicit-check-not 'memref.alloc(' --implicit-check-not memref.dealloc

// CHECK-LABEL: @placed(
// CHECK-DAG:   %[[ROW:.*]] = memref.alloca() {alignment = 16 : i64} : memref<8xf32>
// CHECK-DAG:   %[[TILE:.*]] = memref.get_global @shared : memref<8xf32, 3>
// CHECK:       scf.for
// CHECK:         %[[VIEW:.*]] = memref.reinterpret_cast %[[ROW]] to offset: [0], sizes: [%{{.*}}], strides: [1]
// CHECK:         memref.copy %[[VIEW]], %[[TILE]]
// CHECK:       memref.global "private" @shared : memref<8xf32, 3> = uninitialized {alignment = 128 : i64}
gpu.module @kernels {
  gpu.func @placed(%n: index) kernel {
    %c0 = arith.constant 0 : index
    %c8 = arith.constant 8 : index
    scf.for %i = %c0 to %n step %c8 {
      %size = affine.min affine_map<(i)[n] -> (8, n - i)>(%i)[%n]
      %row = memref.alloc(%size) : memref<?xf32>
      %tile = memref.alloc() {alignment = 128} : memref<8xf32, 3>
      memref.copy %row, %tile : memref<?xf32> to memref<8xf32, 3>
      memref.dealloc %row : memref<?xf32>
    }
    gpu.return
  }
}

// -----

gpu.module @kernels {
  gpu.func @refused(%n: index, %first: memref<4xf32>) kernel {
    // expected-error @below {{a kernel allocates a buffer whose size has no constant bound}}
    %unbounded = memref.alloca(%n) : memref<?xf32>
    // expected-error @below {{a thread's buffer has 1048576 bytes, and its local memory has 524288}}
    %large = memref.alloc() : memref<512x512xf32>
    %last = scf.for %i = %n to %n step %n iter_args(%previous = %first) -> memref<4xf32> {
      // expected-error @below {{a kernel allocates a buffer that outlives its iteration}}
      %next = memref.alloc() : memref<4xf32>
      scf.yield %next : memref<4xf32>
    }
    gpu.return
  }
}
