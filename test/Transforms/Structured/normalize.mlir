// Unit dimensions, reshapes and broadcasts keep no ops apart.

// RUN: rota apply %s | FileCheck %s
// RUN: %python -m check_each %s

!op = !transform.any_op
!c = tensor<13x21xf32>
!unit = tensor<1x13x21xf32>
#all = affine_map<(b, i, j) -> (b, i, j)>

// CHECK-LABEL: func @chain
// CHECK: linalg.generic {{.*}} iterator_types = ["parallel", "parallel"]
// CHECK:   math.exp
// CHECK:   arith.addf
// CHECK:   arith.negf
// CHECK-NOT: linalg.{{generic|broadcast|negf}}
func.func @chain(%x: !unit, %bias: tensor<21xf32>) -> tensor<273xf32> {
  %empty = tensor.empty() : !unit
  %powers = linalg.generic {indexing_maps = [#all, #all], iterator_types = ["parallel", "parallel", "parallel"]}
      ins(%x : !unit) outs(%empty : !unit) {
  ^bb0(%in: f32, %out: f32):
    %power = math.exp %in : f32
    linalg.yield %power : f32
  } -> !unit
  %rows = tensor.collapse_shape %powers [[0, 1], [2]] : !unit into !c
  %room = tensor.empty() : !c
  %wide = linalg.broadcast ins(%bias : tensor<21xf32>) outs(%room : !c) dimensions = [0]
  %sum = linalg.add ins(%rows, %wide : !c, !c) outs(%room : !c) -> !c
  %flat = tensor.collapse_shape %sum [[0, 1]] : !c into tensor<273xf32>
  %line = tensor.empty() : tensor<273xf32>
  %y = linalg.negf ins(%flat : tensor<273xf32>) outs(%line : tensor<273xf32>) -> tensor<273xf32>
  return %y : tensor<273xf32>
}

// Work that two ops read is not repeated.
// CHECK-LABEL: func @shared
// CHECK: linalg.exp
// CHECK-NOT: math.exp
func.func @shared(%x: !c) -> (!c, !c) {
  %empty = tensor.empty() : !c
  %powers = linalg.exp ins(%x : !c) outs(%empty : !c) -> !c
  %y = linalg.negf ins(%powers : !c) outs(%empty : !c) -> !c
  %z = linalg.abs ins(%powers : !c) outs(%empty : !c) -> !c
  return %y, %z : !c, !c
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    transform.include @"common/normalize.structure" failures(propagate) (%payload) : (!op) -> ()
    transform.yield
  }
}
