// Each kind of argument and result reaches the device and comes back.

// DEFINE: %{check} = rota check %s -s none -t sm_80 --device=sim --function

// RUN: %{check} scalars --shape 5 | FileCheck %s --check-prefix=SCALARS
// RUN: %{check} scalars --shape 0 | FileCheck %s --check-prefix=EMPTY
// SCALARS: ok: @scalars matches the unscheduled payload in all 6 output elements
// EMPTY:   ok: @scalars matches the unscheduled payload in all 1 output elements
func.func @scalars(%a: tensor<?xf16>, %n: i32) -> (tensor<?xf16>, i32) {
  %square = arith.mulf %a, %a : tensor<?xf16>
  %twice = arith.addi %n, %n : i32
  return %square, %twice : tensor<?xf16>, i32
}

// Shared memory and a barrier between loops mean nothing to the host's reference.
// RUN: %{check} staged | FileCheck %s --check-prefix=STAGED --implicit-check-not='same device'
// STAGED: ok: @staged matches the unscheduled payload in all 32 output elements
!shared = memref<32xf32, #gpu.address_space<workgroup>>
func.func @staged(%data: memref<32xf32>) {
  scf.forall (%block) in (1) {
    %tile = memref.alloc() : !shared
    scf.forall (%i) in (32) {
      %x = memref.load %data[%i] : memref<32xf32>
      memref.store %x, %tile[%i] : !shared
    } {mapping = [#gpu.thread<x>]}
    gpu.barrier
    scf.forall (%i) in (32) {
      %mirrored = affine.apply affine_map<(i) -> (31 - i)>(%i)
      %x = memref.load %tile[%mirrored] : !shared
      memref.store %x, %data[%i] : memref<32xf32>
    } {mapping = [#gpu.thread<x>]}
  } {mapping = [#gpu.block<x>]}
  return
}
