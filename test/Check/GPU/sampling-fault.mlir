// A sample of the first launch leaves `%rows` unfilled, so the second faults.
// That is no fault of the kernel's: it runs again, whole, in a new context.

// RUN: rota check %s -s none -t sm_80 --device=sim --sample=always 2>&1 | FileCheck %s --implicit-check-not=error
// CHECK: ok: @gather matches the unscheduled payload in all 32 output elements

func.func @gather(%data: memref<32xf32>) {
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %rows = memref.alloc() : memref<32xindex>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c32, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c1, %sy = %c1, %sz = %c1) {
    memref.store %bx, %rows[%bx] : memref<32xindex>
    gpu.terminator
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    %row = memref.load %rows[%tx] : memref<32xindex>
    %x = memref.load %data[%row] : memref<32xf32>
    %y = arith.negf %x : f32
    memref.store %y, %data[%row] : memref<32xf32>
    gpu.terminator
  }
  memref.dealloc %rows : memref<32xindex>
  return
}
