// A sample of blocks is compared where it wrote, and only for a single launch.

// DEFINE: %{check} = %{check-instead} - -t sm_80 --device=sim
// DEFINE: %{once} = sed '/^ *func.call @again/d'

// RUN: %{once} %s | sed 's/WRONG_ROW/-1/' | %{check} | FileCheck %s --check-prefix=WHOLE
// WHOLE: ok: @f matches the unscheduled payload in all 4096 output elements

// RUN: %{once} %s | sed 's/WRONG_ROW/-1/' | %{check} --sample=always | FileCheck %s
// CHECK:      ok: @f matches the unscheduled payload in a sample of 64 of its 4096 output elements
// CHECK-NEXT: the simulator ran 2 of 64 blocks, including the grid's corners

// RUN: %{once} %s | sed 's/WRONG_ROW/63/' | not %{check} --sample=always 2>&1 | FileCheck %s --check-prefix=CORNER
// CORNER:      mismatch: 'out' differs from the unscheduled payload in at least 32 of 2048 elements
// CORNER-NEXT: [63, 0]: got

// A later launch may read what the other blocks would have written.
// RUN: sed 's/WRONG_ROW/-1/' %s | %{check} --sample=always | FileCheck %s --check-prefix=WHOLE

func.func @f(%a: memref<64x32xf32>, %out: memref<64x32xf32>) {
  linalg.add ins(%a, %a : memref<64x32xf32>, memref<64x32xf32>) outs(%out : memref<64x32xf32>)
  return
}

func.func @instead(%a: memref<64x32xf32>, %out: memref<64x32xf32>) {
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  %c64 = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c64, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    %wrong_row = arith.constant WRONG_ROW : index
    %is_wrong = arith.cmpi eq, %bx, %wrong_row : index
    %x = memref.load %a[%bx, %tx] : memref<64x32xf32>
    %twice = arith.addf %x, %x : f32
    %y = arith.select %is_wrong, %x, %twice : f32
    memref.store %y, %out[%bx, %tx] : memref<64x32xf32>
    gpu.terminator
  }
  func.call @again(%out) : (memref<64x32xf32>) -> ()
  return
}

func.func private @again(%out: memref<64x32xf32>) {
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    %x = memref.load %out[%bx, %tx] : memref<64x32xf32>
    memref.store %x, %out[%bx, %tx] : memref<64x32xf32>
    gpu.terminator
  }
  return
}
