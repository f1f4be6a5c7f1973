// RUN: rota apply %s -t sm_80 | FileCheck %s --implicit-check-not=memref.alloc --implicit-check-not=gpu.barrier
// DEFINE: %{check} = rota check %s -t sm_80 --device=sim --function
// RUN: %if cuda %{ %{check} reused %}
// RUN: %if cuda %{ %{check} reused_in_a_loop %}
// RUN: %if cuda %{ %{check} large %}

#mirror = affine_map<(i) -> (99 - i)>
#same = affine_map<(i) -> (i)>
#mirrored = {indexing_maps = [#mirror, #same], iterator_types = ["parallel"]}

// The third buffer takes the first one's place, behind a barrier that is there already.
// CHECK-LABEL: func @reused
// CHECK: dynamic_shared_memory_size %c912_i32
// CHECK: %[[ARENA:.+]] = gpu.dynamic_shared_memory
// CHECK: memref.view %[[ARENA]][%c0]
// CHECK: memref.view %[[ARENA]][%c512]
// CHECK: memref.view %[[ARENA]][%c0]
// CHECK-COUNT-3: gpu.barrier
func.func @reused(%a: memref<100xf32>) {
  scf.forall (%i) in (1) {
    %x = memref.alloc() : memref<100xf32>
    %y = memref.alloc() {alignment = 256} : memref<100xf32>
    %z = memref.alloc() : memref<100xf32>
    linalg.negf ins(%a : memref<100xf32>) outs(%x : memref<100xf32>)
    linalg.generic #mirrored ins(%x : memref<100xf32>) outs(%y : memref<100xf32>) {
    ^bb0(%v: f32, %old: f32):
      linalg.yield %v : f32
    }
    linalg.exp ins(%y : memref<100xf32>) outs(%z : memref<100xf32>)
    linalg.generic #mirrored ins(%z : memref<100xf32>) outs(%a : memref<100xf32>) {
    ^bb0(%v: f32, %old: f32):
      linalg.yield %v : f32
    }
  } {mapping = [#gpu.block<x>], rota.block_size = 128}
  return
}

// A hand-written launch, in which reuse needs barriers of its own: between the two, and around the loop.
// CHECK-LABEL: func @reused_in_a_loop
// CHECK: dynamic_shared_memory_size %c256_i32
// CHECK: scf.for
// CHECK: gpu.barrier
// CHECK-NEXT: memref.store
// CHECK-NEXT: gpu.barrier
// CHECK: gpu.barrier
// CHECK-NEXT: memref.store
// CHECK-NEXT: gpu.barrier
!shared = memref<64xf32, #gpu.address_space<workgroup>>
func.func @reused_in_a_loop(%a: memref<64xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c40 = arith.constant 40 : index
  %c64 = arith.constant 64 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%t, %y, %z) in (%sx = %c64, %sy = %c1, %sz = %c1) {
    %shifted = arith.addi %t, %c40 : index
    %other = arith.remui %shifted, %c64 : index
    scf.for %k = %c0 to %c3 step %c1 {
      %first = memref.alloc() : !shared
      %second = memref.alloc() : !shared
      %v = memref.load %a[%t] : memref<64xf32>
      memref.store %v, %first[%t] : !shared
      gpu.barrier
      %w = memref.load %first[%other] : !shared
      memref.store %w, %second[%t] : !shared
      gpu.barrier
      %x = memref.load %second[%other] : !shared
      memref.store %x, %a[%t] : memref<64xf32>
    }
    gpu.terminator
  }
  return
}

// Past the 48 KiB that a kernel gets without asking.
// CHECK-LABEL: func @large
// CHECK: dynamic_shared_memory_size %c100000_i32
// CHECK: gpu.barrier
func.func @large(%a: memref<25000xf32>) {
  scf.forall (%i) in (1) {
    %x = memref.alloc() : memref<25000xf32>
    linalg.negf ins(%a : memref<25000xf32>) outs(%x : memref<25000xf32>)
    memref.copy %x, %a : memref<25000xf32> to memref<25000xf32>
  } {mapping = [#gpu.block<x>]}
  return
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    transform.include @"gpu/launch.everything" failures(propagate) (%payload) : (!op) -> ()
    transform.apply_patterns to %payload { transform.apply_patterns.canonicalization } : !op
    transform.yield
  }
}
