// What a block or a warp does outside its loops over threads.

// RUN: rota apply %s %{launch} -t sm_80 | FileCheck %s --implicit-check-not=scf.forall --implicit-check-not=gpu.barrier --implicit-check-not=warp.sync
// DEFINE: %{check} = rota check %s %{launch} -t sm_80 --device=sim --function
// RUN: %if cuda %{ %{check} once_a_block %}
// RUN: %if cuda %{ %{check} result_of_one_thread %}
// RUN: %if cuda %{ %{check} independent_loops %}
// RUN: %if cuda %{ %{check} one_block %}
// RUN: %if cuda %{ %{check} warps %}
// RUN: %if cuda %{ %{check} warpgroups %}
// RUN: %if cuda %{ %{check} shared_by_nobody %}

// Each kind of barrier is needed.
// DEFINE: %{races} = | not rota check - -s none -t sm_80 --device=sim 2>&1 --function
// RUN: %if cuda %{ rota apply %s %{launch} -t sm_80 | sed /gpu.barrier/d %{races} one_block | FileCheck %s --check-prefix=RACE %}
// RUN: %if cuda %{ rota apply %s %{launch} -t sm_80 | sed /warp.sync/d %{races} warps | FileCheck %s --check-prefix=RACE %}
// RACE: error: {{.*}}race

// Every thread reads the sum before one of them replaces it, and only then do they read it again.
// CHECK-LABEL: func @once_a_block
// CHECK: memref.load
// CHECK: gpu.barrier
// CHECK: scf.if
// CHECK-NEXT: memref.store
// CHECK: gpu.barrier
// CHECK-NEXT: memref.load
func.func @once_a_block(%a: memref<3x70xf32>) {
  %c69 = arith.constant 69 : index
  scf.forall (%i) in (3) {
    %old = memref.load %a[%i, %c69] : memref<3x70xf32>
    %new = arith.addf %old, %old : f32
    memref.store %new, %a[%i, %c69] : memref<3x70xf32>
    scf.forall (%t) in (64) {
      %v = memref.load %a[%i, %c69] : memref<3x70xf32>
      memref.store %v, %a[%i, %t] : memref<3x70xf32>
    } {mapping = [#gpu.thread<x>]}
  } {mapping = [#gpu.block<x>]}
  return
}

// CHECK-LABEL: func @result_of_one_thread
// CHECK: memref.alloc() : memref<i32, #gpu.address_space<workgroup>>
// CHECK: scf.if
// CHECK-NEXT: memref.atomic_rmw
// CHECK: gpu.barrier
// CHECK-NEXT: memref.load
func.func @result_of_one_thread(%counts: memref<2xi32>, %seen: memref<2x64xi32>) {
  %one = arith.constant 1 : i32
  scf.forall (%i) in (2) {
    %old = memref.atomic_rmw addi %one, %counts[%i] : (i32, memref<2xi32>) -> i32
    scf.forall (%t) in (64) {
      memref.store %old, %seen[%i, %t] : memref<2x64xi32>
    } {mapping = [#gpu.thread<x>]}
  } {mapping = [#gpu.block<x>]}
  return
}

// Two copies into different temporaries share one barrier, and the block's threads share each copy.
// CHECK-LABEL: func @independent_loops
// CHECK-COUNT-2: memref.alloc() : memref<100xf32, #gpu.address_space<workgroup>>
// CHECK-COUNT-2: scf.for {{.*}} to %c100 step %c50
// CHECK: gpu.barrier
// CHECK-NOT: memref.dealloc
func.func @independent_loops(%a: memref<100xf32>, %b: memref<100xf32>, %c: memref<2x50xf32>) {
  %c99 = arith.constant 99 : index
  scf.forall (%i) in (2) {
    %x = memref.alloc() : memref<100xf32>
    %y = memref.alloca() : memref<100xf32>
    memref.copy %a, %x : memref<100xf32> to memref<100xf32>
    linalg.negf ins(%b : memref<100xf32>) outs(%y : memref<100xf32>)
    scf.forall (%t) in (50) {
      %mirrored = arith.subi %c99, %t : index
      %v = memref.load %x[%mirrored] : memref<100xf32>
      %w = memref.load %y[%mirrored] : memref<100xf32>
      %sum = arith.addf %v, %w : f32
      memref.store %sum, %c[%i, %t] : memref<2x50xf32>
    } {mapping = [#gpu.thread<x>]}
    memref.dealloc %x : memref<100xf32>
  } {mapping = [#gpu.block<x>]}
  return
}

// The temporary moves into the block. One barrier guards its reads, and one its next writes.
// CHECK-LABEL: func @one_block
// CHECK-NOT: memref.alloc
// CHECK: gpu.launch blocks({{.*}}) in (%{{.+}} = %c1, %{{.+}} = %c1, %{{.+}} = %c1) threads({{.*}}) in (%{{.+}} = %c64,
// CHECK: memref.alloc() : memref<64xf32, #gpu.address_space<workgroup>>
// CHECK: scf.for
// CHECK-NEXT: gpu.barrier
// CHECK: memref.store
// CHECK-NEXT: gpu.barrier
// CHECK-NOT: gpu.launch
func.func @one_block(%a: memref<64xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c63 = arith.constant 63 : index
  %staged = memref.alloc() : memref<64xf32>
  scf.for %k = %c0 to %c3 step %c1 {
    scf.forall (%t) in (64) {
      %v = memref.load %a[%t] : memref<64xf32>
      memref.store %v, %staged[%t] : memref<64xf32>
    } {mapping = [#gpu.thread<x>]}
    scf.forall (%t) in (40) {
      %mirrored = arith.subi %c63, %t : index
      %v = memref.load %staged[%mirrored] : memref<64xf32>
      %w = arith.addf %v, %v : f32
      memref.store %w, %a[%t] : memref<64xf32>
    } {mapping = [#gpu.thread<x>]}
  }
  memref.dealloc %staged : memref<64xf32>
  return
}

// Two warps take five iterations, so only a warp's own barrier may stand between its loops. Each has its own temporary.
// CHECK-LABEL: func @warps
// CHECK: scf.for {{.*}} to %c5 step %c2
// CHECK: memref.alloc() : memref<320xi8, #gpu.address_space<workgroup>>
// CHECK-COUNT-2: nvvm.bar.warp.sync
func.func @warps(%a: memref<5x40xf32>) {
  %c39 = arith.constant 39 : index
  scf.forall (%i) in (1) {
    scf.forall (%w) in (5) {
      %staged = memref.alloc() : memref<40xf32>
      scf.forall (%l) in (40) {
        %v = memref.load %a[%w, %l] : memref<5x40xf32>
        memref.store %v, %staged[%l] : memref<40xf32>
      } {mapping = [#gpu.lane<linear_dim_0>]}
      scf.forall (%l) in (40) {
        %mirrored = arith.subi %c39, %l : index
        %v = memref.load %staged[%mirrored] : memref<40xf32>
        memref.store %v, %a[%w, %l] : memref<5x40xf32>
      } {mapping = [#gpu.lane<linear_dim_0>]}
    } {mapping = [#gpu.warp<x>]}
  } {mapping = [#gpu.block<x>], rota.block_size = 64}
  return
}

// CHECK-LABEL: func @warpgroups
// CHECK: threads({{.*}}) in (%{{.+}} = %c256,
// CHECK: nvvm.barrier id = %{{.+}} number_of_threads = %c128_i32
func.func @warpgroups(%a: memref<2x128xf32>, %b: memref<2x128xf32>) {
  %c127 = arith.constant 127 : index
  scf.forall (%g) in (2) {
    scf.forall (%t) in (128) {
      %v = memref.load %b[%g, %t] : memref<2x128xf32>
      memref.store %v, %a[%g, %t] : memref<2x128xf32>
    } {mapping = [#gpu.thread<x>]}
    scf.forall (%t) in (128) {
      %mirrored = arith.subi %c127, %t : index
      %v = memref.load %a[%g, %mirrored] : memref<2x128xf32>
      memref.store %v, %b[%g, %t] : memref<2x128xf32>
    } {mapping = [#gpu.thread<x>]}
  } {mapping = [#gpu.warpgroup<x>]}
  return
}

// An iteration's own buffer stays its own, in shared memory too.
// CHECK-LABEL: func @shared_by_nobody
// CHECK: memref.alloc() : memref<1024xi8, #gpu.address_space<workgroup>>
func.func @shared_by_nobody(%a: memref<64xf32>) {
  scf.forall (%t) in (64) {
    %own = memref.alloc() : memref<f32, #gpu.address_space<workgroup>>
    %v = memref.load %a[%t] : memref<64xf32>
    memref.store %v, %own[] : memref<f32, #gpu.address_space<workgroup>>
    linalg.negf ins(%own : memref<f32, #gpu.address_space<workgroup>>) outs(%own : memref<f32, #gpu.address_space<workgroup>>)
    %w = memref.load %own[] : memref<f32, #gpu.address_space<workgroup>>
    memref.store %w, %a[%t] : memref<64xf32>
  } {mapping = [#gpu.thread<x>]}
  return
}
