// Coalesces two `scf.for` loops; the inner body reads the value carried by the outer loop. Stock MLIR
// exits 0 and merges the two carried values into one, so the result changes.

// RUN: not rota apply %s 2>&1 | FileCheck %s --check-prefix=GUARDED
// RUN: not rota check %s --unchecked 2>&1 | FileCheck %s

func.func @main(%a: tensor<3x4xf32>) -> tensor<f32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c4 = arith.constant 4 : index
  %one = arith.constant 1.0 : f32
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%scale = %one) -> f32 {
    %row = scf.for %j = %c0 to %c4 step %c1 iter_args(%sum = %scale) -> f32 {
      %x = tensor.extract %a[%i, %j] : tensor<3x4xf32>
      %y = arith.mulf %x, %scale : f32
      %z = arith.addf %sum, %y : f32
      scf.yield %z : f32
    }
    scf.yield %row : f32
  }
  %t = tensor.from_elements %r : tensor<f32>
  return %t : tensor<f32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %loops = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    %inner, %outer = transform.split_handle %loops : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %l = transform.cast %outer : !transform.any_op to !transform.op<"scf.for">
    // GUARDED: :[[@LINE+3]]:{{[0-9]+}}: error: cannot coalesce the loops: the inner loop reads a value that the outer loop carries
    // CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: 'transform.loop.coalesce' is the first step after which the kernel is wrong
    // CHECK: error: mismatch
    %r = transform.loop.coalesce %l : (!transform.op<"scf.for">) -> !transform.op<"scf.for">
    transform.yield
  }
}
