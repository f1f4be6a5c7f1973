// Unrolls a 16-iteration loop by 1,000,000. Stock MLIR takes about 5 s and 1.2 GB, then exits 0 with a
// tiny result.

// RUN: not rota apply %s 2>&1 | FileCheck %s
// RUN: not rota apply %s --unchecked 2>&1 | FileCheck %s

func.func @main(%m: memref<16xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c16 = arith.constant 16 : index
  scf.for %i = %c0 to %c16 step %c1 {
    %v = memref.load %m[%i] : memref<16xf32>
    %w = arith.addf %v, %v : f32
    memref.store %w, %m[%i] : memref<16xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %l = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this step would grow the payload to about 5000011 ops, over the limit of 250000
    transform.loop.unroll %l {factor = 1000000} : !transform.any_op
    transform.yield
  }
}
