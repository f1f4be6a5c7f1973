// Fuses two loops; the second reads in reverse order the buffer the first one writes. Stock MLIR exits
// 0 and half of the reads now happen before their writes.

// RUN: not rota apply %s 2>&1 | FileCheck %s --check-prefix=GUARDED
// RUN: not rota check %s --unchecked 2>&1 | FileCheck %s

func.func @main(%a: memref<8xf32>, %b: memref<8xf32>, %c: memref<8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  scf.for %i = %c0 to %c8 step %c1 {
    %v = memref.load %a[%i] : memref<8xf32>
    memref.store %v, %b[%i] : memref<8xf32>
  }
  scf.for %i = %c0 to %c8 step %c1 {
    %j = arith.subi %c7, %i : index
    %v = memref.load %b[%j] : memref<8xf32>
    memref.store %v, %c[%i] : memref<8xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %loops = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    %l:2 = transform.split_handle %loops : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    // GUARDED: :[[@LINE+3]]:{{[0-9]+}}: error: cannot fuse the loops: a read of element [7] of argument 1 would see another value
    // CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: 'transform.loop.fuse_sibling' is the first step after which the kernel is wrong
    // CHECK: error: mismatch
    %f = transform.loop.fuse_sibling %l#0 into %l#1 : (!transform.any_op, !transform.any_op) -> !transform.any_op
    transform.yield
  }
}
