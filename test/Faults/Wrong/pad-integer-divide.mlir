// Pads an integer division of 6 elements to 8; no real divisor is zero. Stock MLIR exits 0 and pads
// the divisor with zeros; the compiled program dies with SIGFPE on x86-64.

// RUN: not rota apply %s 2>&1 | FileCheck %s --check-prefix=GUARDED
// RUN: not rota check %s --unchecked 2>&1 | FileCheck %s

func.func @main(%a: tensor<6xi32>, %init: tensor<6xi32>) -> tensor<6xi32> {
  %d = arith.constant dense<[1, 2, 3, 4, 5, 6]> : tensor<6xi32>
  %r = linalg.div ins(%a, %d : tensor<6xi32>, tensor<6xi32>) outs(%init : tensor<6xi32>) -> tensor<6xi32>
  return %r : tensor<6xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.div"]} in %root : (!transform.any_op) -> !transform.any_op
    // GUARDED: :[[@LINE+3]]:{{[0-9]+}}: error: cannot pad: loop 0 grows from 6 to 8 iterations, and the extra ones divide an integer by zero
    // CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: 'transform.structured.pad' is the first step after which the kernel is wrong
    // CHECK: error: crashed while running the scheduled kernel
    %p, %pad, %cp = transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [0]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
