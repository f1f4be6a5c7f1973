// Hoists a vector read and write out of a loop that also reads the buffer through an `arith.select`
// (an alias while `n[0] < 100`). Stock MLIR exits 0 and the aliased load sees stale values.

// RUN: not rota apply %s 2>&1 | FileCheck %s --check-prefix=GUARDED
// RUN: not rota check %s --unchecked 2>&1 | FileCheck %s

func.func @main(%m: memref<4xf32>, %n: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %first = memref.load %n[%c0] : memref<4xf32>
  %limit = arith.constant 100.0 : f32
  %small = arith.cmpf olt, %first, %limit : f32
  %view = arith.select %small, %m, %n : memref<4xf32>
  %zero = arith.constant 0.0 : f32
  scf.for %i = %c0 to %c3 step %c1 {
    %v = vector.transfer_read %m[%c0], %zero {in_bounds = [true]} : memref<4xf32>, vector<4xf32>
    %w = arith.addf %v, %v : vector<4xf32>
    vector.transfer_write %w, %m[%c0] {in_bounds = [true]} : vector<4xf32>, memref<4xf32>
    %seen = memref.load %view[%c0] : memref<4xf32>
    memref.store %seen, %n[%i] : memref<4xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // GUARDED: :[[@LINE+3]]:{{[0-9]+}}: error: cannot hoist the transfers: a read of element [0] of argument 0 would see another value
    // CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: 'transform.structured.hoist_redundant_vector_transfers' is the first step after which the kernel is wrong
    // CHECK: error: mismatch
    %g = transform.structured.hoist_redundant_vector_transfers %f : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
