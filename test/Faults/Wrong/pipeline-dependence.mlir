// Software-pipelines a loop in which each iteration reads the row written by the one before. Stock
// MLIR exits 0 and moves the reads ahead of those writes.

// RUN: not rota apply %s 2>&1 | FileCheck %s --check-prefix=GUARDED
// RUN: not rota check %s --unchecked 2>&1 | FileCheck %s

func.func @main(%m: memref<9x4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %zero = arith.constant 0.0 : f32
  scf.for %i = %c0 to %c8 step %c1 {
    %next = arith.addi %i, %c1 : index
    %v = vector.transfer_read %m[%i, %c0], %zero {in_bounds = [true]} : memref<9x4xf32>, vector<4xf32>
    %w = arith.addf %v, %v : vector<4xf32>
    vector.transfer_write %w, %m[%next, %c0] {in_bounds = [true]} : vector<4xf32>, memref<9x4xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    // GUARDED: :[[@LINE+3]]:{{[0-9]+}}: error: cannot pipeline the loop: a read of element [1, 0] of argument 0 would see another value
    // CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: 'transform.loop.pipeline' is the first step after which the kernel is wrong
    // CHECK: error: mismatch
    %p = transform.loop.pipeline %l {iteration_interval = 1 : i64, read_latency = 2 : i64} : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}
