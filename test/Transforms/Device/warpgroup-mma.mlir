// The one form of `nvgpu.warpgroup.mma` that stock MLIR lowers correctly is accepted.
//
// REQUIRES: cuda
// RUN: rota apply %s -t sm_90a -s %S/Inputs/attach.mlir | FileCheck %s
// RUN: not rota apply %s -t sm_90 -s %S/Inputs/attach.mlir 2>&1 | FileCheck %s --check-prefix=PLAIN

// CHECK-COUNT-4: wgmma.mma_async.sync.aligned.m64n64k16.f32.f16.f16
// PLAIN: error: cannot make a cubin: sm_90 has no 'nvvm.wgmma

!tile = !nvgpu.warpgroup.descriptor<tensor = memref<64x64xf16, 3>>
!sums = !nvgpu.warpgroup.accumulator<fragmented = vector<64x64xf32>>
gpu.module @kernels {
  gpu.func @multiply(%left: i64, %right: i64) workgroup(%out: memref<64x64xf32, 3>) kernel {
    %a = builtin.unrealized_conversion_cast %left : i64 to !tile
    %b = builtin.unrealized_conversion_cast %right : i64 to !tile
    %zero = nvgpu.warpgroup.mma.init.accumulator -> !sums
    %sums = nvgpu.warpgroup.mma %a, %b, %zero {transposeB} : !tile, !tile, !sums -> !sums
    nvgpu.warpgroup.mma.store %sums, %out : !sums to memref<64x64xf32, 3>
    gpu.return
  }
}
