// REQUIRES: cuda
// RUN: not rota-opt %s --split-input-file --transform-preload-library=transform-library-paths=%S/Inputs/attach.mlir \
// RUN:   --transform-interpreter 2>&1 | FileCheck %s

// CHECK: error: cannot make a cubin: the target is a CPU
module attributes {rota.target = #rota.target<"znver4">} {
  gpu.module @kernels {
    gpu.func @k() kernel {
      gpu.return
    }
  }
}

// -----

// CHECK: error: cannot make a cubin: a block has 2048 threads, and sm_80 allows 1024
module attributes {gpu.container_module, rota.target = #rota.target<"sm_80">} {
  gpu.module @kernels {
    gpu.func @k() kernel {
      gpu.return
    }
  }
  func.func @f() {
    %c1 = arith.constant 1 : index
    %c2048 = arith.constant 2048 : index
    gpu.launch_func @kernels::@k blocks in (%c1, %c1, %c1) threads in (%c2048, %c1, %c1)
    return
  }
}

// -----

// CHECK: error: cannot make a cubin: the launch's block is not the kernel's known_block_size
module attributes {gpu.container_module, rota.target = #rota.target<"sm_80">} {
  gpu.module @kernels {
    gpu.func @k() kernel attributes {known_block_size = array<i32: 32, 1, 1>} {
      gpu.return
    }
  }
  func.func @f() {
    %c1 = arith.constant 1 : index
    %c64 = arith.constant 64 : index
    gpu.launch_func @kernels::@k blocks in (%c1, %c1, %c1) threads in (%c64, %c1, %c1)
    return
  }
}

// -----

// Static and dynamic memory count together.
// CHECK: error: cannot make a cubin: a block needs 167936 bytes of shared memory, and sm_80 allows 166912
module attributes {gpu.container_module, rota.target = #rota.target<"sm_80">} {
  gpu.module @kernels {
    gpu.func @k() workgroup(%tile: memref<512xi64, 3>) kernel {
      %tid = gpu.thread_id x
      %one = arith.constant 1 : i64
      %old = memref.atomic_rmw addi %one, %tile[%tid] : (i64, memref<512xi64, 3>) -> i64
      gpu.return
    }
  }
  func.func @f() {
    %c1 = arith.constant 1 : index
    %bytes = arith.constant 163840 : i32
    gpu.launch_func @kernels::@k blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) dynamic_shared_memory_size %bytes
    return
  }
}

// -----

// CHECK: error: cannot make a cubin: a kernel allocates a buffer whose size has no constant bound
module attributes {rota.target = #rota.target<"sm_80">} {
  gpu.module @kernels {
    gpu.func @k(%n: index, %out: memref<?xf32>) kernel {
      %m = memref.alloc(%n) : memref<?xf32>
      memref.copy %m, %out : memref<?xf32> to memref<?xf32>
      gpu.return
    }
  }
}

// -----

// CHECK: error: cannot make a cubin: a kernel calls 'malloc', and kernels may not use the heap
module attributes {rota.target = #rota.target<"sm_80">} {
  gpu.module @kernels {
    llvm.func @malloc(i64) -> !llvm.ptr
    gpu.func @k(%n: i64, %out: !llvm.ptr) kernel {
      %p = llvm.call @malloc(%n) : (i64) -> !llvm.ptr
      llvm.store %p, %out : !llvm.ptr, !llvm.ptr
      gpu.return
    }
  }
}

// -----

// CHECK: error: cannot make a cubin: a kernel calls 'missing', which neither its module nor libdevice defines
module attributes {rota.target = #rota.target<"sm_80">} {
  gpu.module @kernels {
    func.func private @missing()
    gpu.func @k() kernel {
      func.call @missing() : () -> ()
      gpu.return
    }
  }
}

// -----

// CHECK: error: cannot make a cubin: cannot lower 'memref.dma_wait' to LLVM for a GPU
module attributes {rota.target = #rota.target<"sm_80">} {
  gpu.module @kernels {
    gpu.func @k(%tag: memref<1xi32>, %i: index) kernel {
      memref.dma_wait %tag[%i], %i : memref<1xi32>
      gpu.return
    }
  }
}

// -----

// CHECK: error: cannot make a cubin: a forall with a mapping is left in a kernel
module attributes {rota.target = #rota.target<"sm_80">} {
  gpu.module @kernels {
    gpu.func @k() kernel {
      scf.forall (%i) in (4) {
      } {mapping = [#gpu.thread<x>]}
      gpu.return
    }
  }
}

// -----

// CHECK: error: cannot make a cubin: 'a.b' is not a valid name in PTX
module attributes {rota.target = #rota.target<"sm_80">} {
  gpu.module @kernels {
    gpu.func @a.b() kernel {
      gpu.return
    }
  }
}

// -----

// CHECK: error: cannot make a cubin: sm_80 has no 'nvvm.cluster.arrive'
module attributes {rota.target = #rota.target<"sm_80,sm_90">} {
  gpu.module @kernels {
    gpu.func @k() kernel {
      nvvm.cluster.arrive
      gpu.return
    }
  }
}

// -----

// CHECK: error: cannot make a cubin: ptxas rejects the code for sm_80:
// CHECK-NEXT: ptxas kernels.ptx, line {{[0-9]+}}; error {{.*}}frobnicate
// CHECK-NEXT: frobnicate;
module attributes {rota.target = #rota.target<"sm_80">} {
  gpu.module @kernels {
    gpu.func @k() kernel {
      llvm.inline_asm has_side_effects "frobnicate;", "" : () -> ()
      gpu.return
    }
  }
}

// -----

!a = !nvgpu.warpgroup.descriptor<tensor = memref<64x32xf16, 3>>
!b = !nvgpu.warpgroup.descriptor<tensor = memref<32x64xf16, 3>>
!c = !nvgpu.warpgroup.accumulator<fragmented = vector<64x64xf32>>
// CHECK: error: cannot make a cubin: MLIR lowers 'nvgpu.warpgroup.mma' correctly only for
module attributes {rota.target = #rota.target<"sm_90a">} {
  gpu.module @kernels {
    gpu.func @k(%a: !a, %b: !b, %c: !c) kernel {
      %d = nvgpu.warpgroup.mma %a, %b, %c {transposeB} : !a, !b, !c -> !c
      gpu.return
    }
  }
}

// -----

!a = !nvgpu.warpgroup.descriptor<tensor = memref<64x64xf16, 3>>
!b = !nvgpu.warpgroup.descriptor<tensor = memref<64x64xf16, 3>>
!c = !nvgpu.warpgroup.accumulator<fragmented = vector<64x64xf32>>
// CHECK: error: cannot make a cubin: MLIR lowers 'nvgpu.warpgroup.mma' correctly only for
module attributes {rota.target = #rota.target<"sm_90a">} {
  gpu.module @kernels {
    gpu.func @k(%a: !a, %b: !b, %c: !c) kernel {
      %d = nvgpu.warpgroup.mma %a, %b, %c : !a, !b, !c -> !c
      gpu.return
    }
  }
}

// -----

!a = !nvgpu.warpgroup.descriptor<tensor = memref<64x64xf16, 3>>
!b = !nvgpu.warpgroup.descriptor<tensor = memref<64x64xf16, 3>>
!c = !nvgpu.warpgroup.accumulator<fragmented = vector<64x64xf32>>
// CHECK: error: cannot make a cubin: MLIR lowers 'nvgpu.warpgroup.mma' correctly only for
module attributes {rota.target = #rota.target<"sm_90a">} {
  gpu.module @kernels {
    gpu.func @k(%a: !a, %b: !b, %c: !c) kernel {
      %d = nvgpu.warpgroup.mma %a, %b, %c {transposeA, transposeB} : !a, !b, !c -> !c
      gpu.return
    }
  }
}
