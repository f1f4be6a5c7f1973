// Double-buffers, with `skip_analysis`, a buffer that is filled only in the first iteration. Stock
// MLIR exits 0 and odd iterations read uninitialised memory.

// RUN: not rota apply %s 2>&1 | FileCheck %s --check-prefix=GUARDED
// RUN: not rota check %s --unchecked 2>&1 | FileCheck %s

func.func @main(%a: memref<4xf32>, %out: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %tmp = memref.alloc() : memref<4xf32>
  scf.for %i = %c0 to %c4 step %c1 {
    %first = arith.cmpi eq, %i, %c0 : index
    scf.if %first {
      memref.copy %a, %tmp : memref<4xf32> to memref<4xf32>
    }
    %v = memref.load %tmp[%i] : memref<4xf32>
    memref.store %v, %out[%i] : memref<4xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %m = transform.structured.match ops{["memref.alloc"]} in %root : (!transform.any_op) -> !transform.op<"memref.alloc">
    // GUARDED: :[[@LINE+3]]:{{[0-9]+}}: error: cannot multibuffer: a read of element [1] of a local buffer would see another value
    // CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: 'transform.memref.multibuffer' is the first step after which the kernel is wrong
    // CHECK: error: uninitialized read
    %r = transform.memref.multibuffer %m {factor = 2 : i64, skip_analysis} : (!transform.op<"memref.alloc">) -> !transform.any_op
    transform.yield
  }
}
