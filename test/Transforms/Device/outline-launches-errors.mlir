// RUN: not rota-opt %s --split-input-file --transform-preload-library=transform-library-paths=%S/Inputs/outline.mlir \
// RUN:   --transform-interpreter 2>&1 | FileCheck %s

// CHECK: error: cannot outline the launch: the target is a CPU
module attributes {rota.target = #rota.target<"znver4">} {
  func.func @f() {
    %c1 = arith.constant 1 : index
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      gpu.terminator
    }
    return
  }
}

// -----

// CHECK: error: cannot outline the launch: a block has 2048 threads, and sm_90 allows 1024
module attributes {rota.target = #rota.target<"sm_90">} {
  func.func @f() {
    %c1 = arith.constant 1 : index
    %c32 = arith.constant 32 : index
    %c64 = arith.constant 64 : index
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c64, %sy = %c32, %sz = %c1) {
      gpu.terminator
    }
    return
  }
}

// -----

// CHECK: error: cannot outline the launch: a block has 128 threads along z, and sm_90 allows 64
module attributes {rota.target = #rota.target<"sm_90">} {
  func.func @f() {
    %c1 = arith.constant 1 : index
    %c128 = arith.constant 128 : index
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c128) {
      gpu.terminator
    }
    return
  }
}

// -----

// CHECK: error: cannot outline the launch: a block has 0 threads along x, and needs at least 1
module attributes {rota.target = #rota.target<"sm_90">} {
  func.func @f() {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c0, %sy = %c1, %sz = %c1) {
      gpu.terminator
    }
    return
  }
}

// -----

// CHECK: error: cannot outline the launch: the grid has 65536 blocks along y, and sm_90 allows 65535
module attributes {rota.target = #rota.target<"sm_90">} {
  func.func @f() {
    %c1 = arith.constant 1 : index
    %c65536 = arith.constant 65536 : index
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c65536, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      gpu.terminator
    }
    return
  }
}

// -----

// CHECK: error: cannot outline the launch: a block needs 102400 bytes of shared memory, and sm_80,sm_86 allows 101376
module attributes {rota.target = #rota.target<"sm_80,sm_86">} {
  func.func @f() {
    %c1 = arith.constant 1 : index
    %bytes = arith.constant 102400 : i32
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) dynamic_shared_memory_size %bytes {
      gpu.terminator
    }
    return
  }
}

// -----

// CHECK: error: cannot outline the launch: the grid has 5 blocks along x, which the cluster's 2 does not divide
module attributes {rota.target = #rota.target<"sm_90">} {
  func.func @f() {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c5 = arith.constant 5 : index
    gpu.launch clusters(%cx, %cy, %cz) in (%kx = %c2, %ky = %c1, %kz = %c1) blocks(%bx, %by, %bz) in (%gx = %c5, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      gpu.terminator
    }
    return
  }
}

// -----

// CHECK: error: cannot outline the launch: a cluster has 16 blocks, and sm_90 allows 8
module attributes {rota.target = #rota.target<"sm_90">} {
  func.func @f() {
    %c1 = arith.constant 1 : index
    %c16 = arith.constant 16 : index
    gpu.launch clusters(%cx, %cy, %cz) in (%kx = %c16, %ky = %c1, %kz = %c1) blocks(%bx, %by, %bz) in (%gx = %c16, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      gpu.terminator
    }
    return
  }
}

// -----

// CHECK: error: cannot outline the launch: the launch has clusters, which sm_80 lacks
module attributes {rota.target = #rota.target<"sm_80,sm_90">} {
  func.func @f() {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    gpu.launch clusters(%cx, %cy, %cz) in (%kx = %c2, %ky = %c1, %kz = %c1) blocks(%bx, %by, %bz) in (%gx = %c2, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      gpu.terminator
    }
    return
  }
}

// -----

// CHECK: error: cannot outline the launch: the launch uses a tensor
module attributes {rota.target = #rota.target<"sm_90">} {
  func.func @f(%t: tensor<f32>) {
    %c1 = arith.constant 1 : index
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      %x = tensor.extract %t[] : tensor<f32>
      gpu.terminator
    }
    return
  }
}

// -----

// CHECK: error: cannot outline the launch: the launch uses shared or private memory that comes from outside it
module attributes {rota.target = #rota.target<"sm_90">} {
  func.func @f() {
    %c1 = arith.constant 1 : index
    %m = memref.alloc() : memref<f32, 3>
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      %x = memref.load %m[] : memref<f32, 3>
      gpu.terminator
    }
    return
  }
}

// -----

// CHECK: error: cannot outline the launch: the launch uses a buffer that has no rank
module attributes {rota.target = #rota.target<"sm_90">} {
  func.func @f(%m: memref<*xf32>) {
    %c1 = arith.constant 1 : index
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      %rank = memref.rank %m : memref<*xf32>
      gpu.terminator
    }
    return
  }
}

// -----

// CHECK: error: cannot outline the launch: the launch is inside a kernel
module attributes {rota.target = #rota.target<"sm_90">} {
  func.func @f() {
    %c1 = arith.constant 1 : index
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      gpu.launch blocks(%i, %j, %k) in (%l = %c1, %m = %c1, %n = %c1) threads(%t, %u, %v) in (%p = %c1, %q = %c1, %r = %c1) {
        gpu.terminator
      }
      gpu.terminator
    }
    return
  }
}

// -----

// CHECK: error: cannot outline the launch: a function that the launch calls uses a writable global
module attributes {rota.target = #rota.target<"sm_90">} {
  memref.global @count : memref<i32> = dense<0>
  func.func @g() {
    %count = memref.get_global @count : memref<i32>
    return
  }
  func.func @f() {
    %c1 = arith.constant 1 : index
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      func.call @g() : () -> ()
      gpu.terminator
    }
    return
  }
}

// -----

// CHECK: error: cannot outline the launch: the launches are in different modules
module attributes {rota.target = #rota.target<"sm_90">} {
  module {
    func.func @g(%c1: index) {
      gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
        gpu.terminator
      }
      return
    }
  }
  func.func @f() {
    %c1 = arith.constant 1 : index
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
      gpu.terminator
    }
    return
  }
}
