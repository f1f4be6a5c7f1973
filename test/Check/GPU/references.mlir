// RUN: rm -rf %t
// DEFINE: %{check} = env ROTA_CACHE_DIR=%t rota check -t sm_80 --device=sim

// Mapped loops are loops, so the host runs them.
// RUN: %{check} %{workloads}/forall_matmul.mlir -s none | FileCheck %s --check-prefix=HOST --implicit-check-not='same device'
// HOST: ok: @forall_matmul matches the unscheduled payload in all 16384 output elements
// HOST: small integers: exact

// A launch with a barrier is not.
// RUN: %{check} %s -s none | FileCheck %s --implicit-check-not=cached
// RUN: %{check} %s -s none | FileCheck %s --check-prefixes=CHECK,CACHED
// CHECK:  ok: @reverse matches the unscheduled payload in all 32 output elements
// CHECK:  the payload has GPU code of its own, so the reference ran on the same device
// CACHED: the reference was cached

// RUN: %python -c "import numpy; numpy.save(r'%t/in.npy', numpy.arange(32, dtype='f4'))"
// RUN: rota run %s -t sm_80 --device=sim -s none -i %t/in.npy | FileCheck %s --check-prefix=VALUES
// VALUES: data: 32xf32 = [31, 30, 29, 28, ..., 3, 2, 1, 0]

func.func @reverse(%data: memref<32xf32>) {
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    %c31 = arith.constant 31 : index
    %to = arith.subi %c31, %tx : index
    %x = memref.load %data[%tx] : memref<32xf32>
    gpu.barrier
    memref.store %x, %data[%to] : memref<32xf32>
    gpu.terminator
  }
  return
}
