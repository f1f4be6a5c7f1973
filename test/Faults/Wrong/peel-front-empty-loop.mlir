// Peels the first iteration of a loop whose bound is known only at run time (no iterations while `m[0]
// <= 100`). Stock MLIR exits 0 and the peeled iteration always runs, doubling `m[0]`.

// RUN: not rota apply %s 2>&1 | FileCheck %s --check-prefix=GUARDED
// RUN: not rota check %s --unchecked 2>&1 | FileCheck %s

func.func @main(%m: memref<16xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  %x = memref.load %m[%c0] : memref<16xf32>
  %big = arith.constant 100.0 : f32
  %go = arith.cmpf ogt, %x, %big : f32
  %n = arith.select %go, %c16, %c0 : index
  scf.for %i = %c0 to %n step %c1 {
    %v = memref.load %m[%i] : memref<16xf32>
    %w = arith.addf %v, %v : f32
    memref.store %w, %m[%i] : memref<16xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.op<"scf.for">
    // GUARDED: :[[@LINE+3]]:{{[0-9]+}}: error: cannot peel the first iteration: the loop may have no iteration
    // CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: 'transform.loop.peel' is the first step after which the kernel is wrong
    // CHECK: error: mismatch
    %a, %b = transform.loop.peel %l {peel_front = true} : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
