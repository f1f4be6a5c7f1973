// Pads with zeros the reduction dimension of a sum of `(x - 3)^2`. Stock MLIR exits 0; each of the two
// padded elements adds 9, so every sum is 18 too large.

// RUN: not rota apply %s 2>&1 | FileCheck %s --check-prefix=GUARDED
// RUN: not rota check %s --unchecked 2>&1 | FileCheck %s

func.func @main(%a: tensor<4x10xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<4x10xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%x: f32, %acc: f32):
    %d = arith.constant 3.0 : f32
    %e = arith.subf %x, %d : f32
    %q = arith.mulf %e, %e : f32
    %s = arith.addf %q, %acc : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    // GUARDED: :[[@LINE+3]]:{{[0-9]+}}: error: cannot pad: the padding is not neutral: loop 1 grows from 10 to 12 iterations
    // CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: 'transform.structured.pad' is the first step after which the kernel is wrong
    // CHECK: error: mismatch
    %p, %pad, %cp = transform.structured.pad %op pad_to_multiple_of [4] {padding_dimensions = [1], padding_values = [0.0 : f32, 0.0 : f32]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
