// RUN: rota-opt %s --rota-lower-launches --split-input-file --verify-diagnostics | FileCheck %s --implicit-check-not gpu.

// CHECK-LABEL: @flattened(
// CHECK:       llvm.alloca %{{.*}} x !llvm.struct<(ptr, i64, f32)>
// CHECK:       llvm.call @rotaLaunch(
// CHECK-LABEL: @stock(
// CHECK:       llvm.alloca %{{.*}} x !llvm.struct<(ptr, ptr, i64, i64, i64, f32)>

// The cubin suits 8.0 to 8.9 ('P' to 'Y'), and comes before the PTX, which suits 8.0 on.
// CHECK: llvm.mlir.global internal constant @rota.kernels("P\00\00\00Y\00\00\00\10{{(\\00)+}}cubin{{(\\00)+}}P\00\00\00\FF\FF\FF\FF\10{{(\\00)+}}ptx\00
#ampere = #nvvm.target<chip = "sm_80">
#table = #gpu.kernel_table<[#gpu.kernel_metadata<"k", !llvm.func<void (ptr, i64, f32)>>]>
module attributes {gpu.container_module} {
  gpu.binary @kernels [#gpu.object<#ampere, assembly = "ptx">, #gpu.object<#ampere, kernels = #table, bin = "cubin">]
  gpu.binary @stock_kernels [#gpu.object<#ampere, "fatbin">]

  func.func @flattened(%a: memref<?xf32>, %x: f32, %n: index) {
    gpu.launch_func @kernels::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%a : memref<?xf32>, %x : f32)
    return
  }

  func.func @stock(%a: memref<?xf32>, %x: f32, %n: index) {
    gpu.launch_func @stock_kernels::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%a : memref<?xf32>, %x : f32)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @k() kernel {
      gpu.return
    }
  }
  func.func @f(%n: index) {
    // expected-error @below {{cannot launch 'k': its module 'kernels' has no cubin}}
    gpu.launch_func @kernels::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.binary @kernels [#gpu.object<#rocdl.target, bin = "for another maker's chip">]
  func.func @f(%n: index) {
    // expected-error @below {{cannot launch 'k': its module 'kernels' has no cubin}}
    gpu.launch_func @kernels::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

#table = #gpu.kernel_table<[#gpu.kernel_metadata<"k", !llvm.func<void (ptr, i64)>>]>
module attributes {gpu.container_module} {
  gpu.binary @kernels [#gpu.object<#nvvm.target<chip = "sm_80">, kernels = #table, bin = "cubin">]
  func.func @f(%n: index) {
    // expected-error @below {{the launch's operands do not fit the 2 parameters of 'k'}}
    gpu.launch_func @kernels::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%n : index)
    return
  }
}

// -----

#table = #gpu.kernel_table<[#gpu.kernel_metadata<"k", !llvm.func<void ()>>]>
module attributes {gpu.container_module} {
  gpu.binary @kernels [#gpu.object<#nvvm.target<chip = "sm_80">, kernels = #table, bin = "cubin">]
  func.func @f(%n: index) {
    // expected-error @below {{cannot launch 'other': its module 'kernels' has no such kernel}}
    gpu.launch_func @kernels::@other blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module, rota.target = #rota.target<"sm_80">} {
  gpu.binary @kernels [#gpu.object<#nvvm.target<chip = "sm_80">, bin = "cubin">]
  func.func @f(%n: index) {
    %c2048 = arith.constant 2048 : index
    // expected-error @below {{cannot launch 'k': a block has 2048 threads, and sm_80 allows 1024}}
    gpu.launch_func @kernels::@k blocks in (%n, %n, %n) threads in (%c2048, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  gpu.binary @kernels [#gpu.object<#nvvm.target<chip = "sm_80">, bin = "">]
  func.func @f(%n: index) {
    // expected-error @below {{cannot launch 'k': its module 'kernels' has no cubin}}
    gpu.launch_func @kernels::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}
