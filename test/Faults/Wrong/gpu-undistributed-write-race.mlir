// Maps a block loop and its inner thread loop to a 64-thread launch; the block loop also increments a
// counter once. Stock MLIR exits 0 and leaves the increment unguarded, so all 64 threads load, add and
// store it: a data race, visible in the output IR.

// REQUIRES: cuda
// RUN: not rota apply %s -t sm_80 2>&1 | FileCheck %s --check-prefix=GUARDED
// RUN: not rota check %s -t sm_80 --unchecked 2>&1 | FileCheck %s

func.func @main(%a: memref<64xf32>, %count: memref<1xf32>) {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1.0 : f32
  scf.forall (%b) in (1) {
    %n = memref.load %count[%c0] : memref<1xf32>
    %m = arith.addf %n, %one : f32
    memref.store %m, %count[%c0] : memref<1xf32>
    scf.forall (%t) in (64) {
      memref.store %one, %a[%t] : memref<64xf32>
    } {mapping = [#gpu.thread<x>]}
  } {mapping = [#gpu.block<x>]}
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %g = transform.gpu.map_forall_to_blocks %f generate_gpu_launch : (!transform.any_op) -> !transform.any_op
    // GUARDED: :[[@LINE+3]]:{{[0-9]+}}: error: cannot map the loops to threads: every thread would run this op
    // CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: 'transform.gpu.map_nested_forall_to_threads' is the first step after which the kernel is wrong
    // CHECK: error: race
    %h = transform.gpu.map_nested_forall_to_threads %g block_dims = [64, 1, 1] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
