// REQUIRES: cuda
// RUN: rota apply %s -t sm_90a,sm_80 -o %t.mlir 2>&1 | FileCheck %s --check-prefix=FIGURES
// RUN: FileCheck %s --input-file %t.mlir --implicit-check-not gpu.module

// The scheduled IR is a payload in its own right, and needs no toolkit.
// RUN: rota compile %t.mlir -s none --cuda-home %t.missing -o %t.so

// A schedule can reject a kernel that spills.
// RUN: sed 's/maxnreg = 128/maxnreg = 24/' %s | not rota apply - -t sm_80 2>&1 | FileCheck %s --check-prefix=SPILLS
// SPILLS: error: {{.*}}spills == 0{{.*}}spills {{(=|is)}} {{[1-9][0-9]*}}

// RUN: sed 's/maxnreg = 128/maxnreg = 8/' %s | not rota apply - -t sm_80 2>&1 | FileCheck %s --check-prefix=WARNING
// WARNING: warning: sm_80: ptxas warning : {{.*}}register

// FIGURES: remark: registers {{([6-9]|1[0-2])[0-9]}} : i64
// FIGURES: remark: shared 1280 : i64

// CHECK:      gpu.binary @kernels
// CHECK-SAME: #gpu.object<#nvvm.target<O = 3, chip = "sm_80", features = "+ptx{{[0-9]+}}">, kernels = <[
// CHECK-SAME:   "reverse", !llvm.func<void (ptr)>, metadata = {registers = {{[0-9]+}} : i64, spill_bytes = 0 : i64, static_shared_bytes = 0 : i64}
// CHECK-SAME:   "share",
// CHECK-SAME:   static_shared_bytes = 1024 : i64}
// CHECK-SAME:   bin = "\7FELF
// CHECK-SAME: assembly = "
// CHECK-SAME:   .target sm_80
// CHECK-SAME: chip = "sm_90a"
// CHECK-SAME:   bin = "\7FELF
// CHECK-SAME: assembly = "
// CHECK-SAME:   .target sm_90a

!op = !transform.any_op
!int = !transform.param<i64>
module attributes {gpu.container_module, transform.with_named_sequence} {
  gpu.module @kernels {
    gpu.func @share(%a: memref<256xf32>) workgroup(%tile: memref<256xf32, #gpu.address_space<workgroup>>) kernel {
      %i = gpu.thread_id x
      %x = memref.load %a[%i] : memref<256xf32>
      memref.store %x, %tile[%i] : memref<256xf32, #gpu.address_space<workgroup>>
      gpu.barrier
      %c0 = arith.constant 0 : index
      %first = memref.load %tile[%c0] : memref<256xf32, #gpu.address_space<workgroup>>
      memref.store %first, %a[%i] : memref<256xf32>
      gpu.return
    }

    // All 64 values are live at the barrier.
    gpu.func @reverse(%a: memref<256xf32>) kernel attributes {nvvm.maxnreg = 128 : i32} {
      %c0 = arith.constant 0 : index
      %c64 = arith.constant 64 : index
      %x = vector.load %a[%c0] : memref<256xf32>, vector<64xf32>
      gpu.barrier
      vector.store %x, %a[%c64] : memref<256xf32>, vector<64xf32>
      gpu.return
    }
  }

  func.func @f(%a: memref<256xf32>) {
    %c1 = arith.constant 1 : index
    %c256 = arith.constant 256 : index
    %bytes = arith.constant 256 : i32
    gpu.launch_func @kernels::@share blocks in (%c1, %c1, %c1) threads in (%c256, %c1, %c1) dynamic_shared_memory_size %bytes args(%a : memref<256xf32>)
    gpu.launch_func @kernels::@reverse blocks in (%c1, %c1, %c1) threads in (%c1, %c1, %c1) args(%a : memref<256xf32>)
    return
  }

  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %module = transform.structured.match ops{["gpu.module"]} in %payload : (!op) -> !op
    %binary, %registers, %spills, %shared = transform.rota.attach_cubin %module : (!op) -> (!op, !int, !int, !int)
    transform.rota.require "spills == 0" with (spills = %spills : !int)
    transform.debug.emit_param_as_remark %registers, "registers" : !int
    transform.debug.emit_param_as_remark %shared, "shared" : !int
    transform.yield
  }
}
