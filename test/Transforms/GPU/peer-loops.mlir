// A collective's form on buffers, in the teams and loops that reuse its tile.

// RUN: rota apply %s %{launch} -t sm_90a | FileCheck %s --implicit-check-not=rota.peers
// DEFINE: %{check} = rota check %s -s none -t sm_90a --device=sim --function
// RUN: %if cuda %{ %{check} repeating_blocks %}
// RUN: %if cuda %{ %{check} warpgroups_in_a_serial_loop %}
// RUN: %if cuda %{ %{check} reads_own_write %}
// RUN: %if cuda %{ %{check} threads_of_the_grid %}

// Eight blocks take ten iterations.
// CHECK-LABEL: func @repeating_blocks
// CHECK: scf.for
// CHECK-COUNT-2: gpu.barrier
func.func @repeating_blocks(%a: memref<10x64xi32>) -> memref<10x64xi32> {
  %r = memref.alloc() : memref<10x64xi32>
  scf.forall (%cluster) in (1) {
    scf.forall (%b) in (10) {
      scf.forall (%t) in (64) {
        %tile = memref.alloc() : memref<64xi32>
        scf.forall (%i) in (64) {
          %v = memref.load %a[%b, %i] : memref<10x64xi32>
          memref.store %v, %tile[%i] : memref<64xi32>
        } {mapping = [#rota.peers]}
        %back = affine.apply affine_map<(t) -> (63 - t)>(%t)
        %v = memref.load %tile[%back] : memref<64xi32>
        memref.store %v, %r[%b, %t] : memref<10x64xi32>
      } {mapping = [#gpu.thread<x>]}
    } {mapping = [#gpu.block<x>]}
  } {mapping = [#rota.cluster<0>]}
  return %r : memref<10x64xi32>
}

// CHECK-LABEL: func @warpgroups_in_a_serial_loop
// CHECK: memref<1024xi8, #gpu.address_space<workgroup>>
// CHECK: nvvm.barrier
func.func @warpgroups_in_a_serial_loop(%a: memref<2x3x128xi32>) -> memref<2x3x100xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = memref.alloc() : memref<2x3x100xi32>
  scf.forall (%g) in (2) {
    scf.for %k = %c0 to %c3 step %c1 {
      scf.forall (%t) in (100) {
        %tile = memref.alloc() : memref<128xi32>
        scf.forall (%i) in (128) {
          %v = memref.load %a[%g, %k, %i] : memref<2x3x128xi32>
          memref.store %v, %tile[%i] : memref<128xi32>
        } {mapping = [#rota.peers]}
        %back = affine.apply affine_map<(t) -> (127 - t)>(%t)
        %v = memref.load %tile[%back] : memref<128xi32>
        memref.store %v, %r[%g, %k, %t] : memref<2x3x100xi32>
      } {mapping = [#gpu.thread<x>]}
    }
  } {mapping = [#gpu.warpgroup<linear_dim_0>]}
  return %r : memref<2x3x100xi32>
}

// CHECK-LABEL: func @reads_own_write
// CHECK-NOT: workgroup
// CHECK: rota.peers
func.func @reads_own_write(%a: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %seven = arith.constant 7 : i32
  scf.forall (%block) in (1) {
    scf.forall (%t) in (1) {
      memref.store %seven, %a[%t] : memref<8xi32>
      %tile = memref.alloc() : memref<8xi32>
      scf.forall (%i) in (8) {
        %back = affine.apply affine_map<(i) -> (7 - i)>(%i)
        %v = memref.load %a[%back] : memref<8xi32>
        memref.store %v, %tile[%i] : memref<8xi32>
      } {mapping = [#rota.peers]}
      memref.copy %tile, %a : memref<8xi32> to memref<8xi32>
    } {mapping = [#gpu.thread<x>]}
  } {mapping = [#gpu.block<x>], rota.block_size = 32}
  return
}

// CHECK-LABEL: func @threads_of_the_grid
// CHECK-NOT: workgroup
// CHECK: rota.peers
func.func @threads_of_the_grid(%a: memref<8xi32>) -> memref<300xi32> {
  %r = memref.alloc() : memref<300xi32>
  scf.forall (%t) in (300) {
    %tile = memref.alloc() : memref<8xi32>
    scf.forall (%i) in (8) {
      %v = memref.load %a[%i] : memref<8xi32>
      memref.store %v, %tile[%i] : memref<8xi32>
    } {mapping = [#rota.peers]}
    %at = affine.apply affine_map<(t) -> (t mod 8)>(%t)
    %v = memref.load %tile[%at] : memref<8xi32>
    memref.store %v, %r[%t] : memref<300xi32>
  } {mapping = [#rota.threads]}
  return %r : memref<300xi32>
}

// In a launch that is written per thread, a value from outside the loop may differ too.
// CHECK-LABEL: func @per_thread_launch
// CHECK-NOT: workgroup
// CHECK: scf.forall
func.func @per_thread_launch(%a: memref<32x4xi32>, %r: memref<32xi32>) {
  %c1 = arith.constant 1 : index
  %c32 = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%x, %y, %z) in (%sx = %c32, %sy = %c1, %sz = %c1) {
    scf.forall (%t) in (32) {
      %tile = memref.alloc() : memref<4xi32>
      scf.forall (%i) in (4) {
        %v = memref.load %a[%x, %i] : memref<32x4xi32>
        memref.store %v, %tile[%i] : memref<4xi32>
      } {mapping = [#rota.peers]}
      %v = memref.load %tile[%c1] : memref<4xi32>
      memref.store %v, %r[%t] : memref<32xi32>
    } {mapping = [#gpu.thread<x>]}
    gpu.terminator
  }
  return
}
