// A softmax is matched by what it computes.

// RUN: rota apply %s | FileCheck %s
// RUN: %python -m check_each %s

!op = !transform.any_op
!c = tensor<13x21xf32>
!r = tensor<13xf32>

// CHECK-LABEL: func @spelled
// CHECK-NOT: linalg.reduce
// CHECK: linalg.softmax dimension(1) ins(%arg0
func.func @spelled(%x: !c, %other: !c) -> !c {
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %rows = tensor.empty() : !r
  %empty = tensor.empty() : !c
  %low = linalg.fill ins(%lowest : f32) outs(%rows : !r) -> !r
  %max = linalg.reduce { arith.maximumf } ins(%x : !c) outs(%low : !r) dimensions = [1]
  %maxes = linalg.broadcast ins(%max : !r) outs(%empty : !c) dimensions = [1]
  %shifted = linalg.sub ins(%x, %maxes : !c, !c) outs(%empty : !c) -> !c
  %powers = linalg.exp ins(%shifted : !c) outs(%empty : !c) -> !c
  %zeros = linalg.fill ins(%zero : f32) outs(%rows : !r) -> !r
  %sum = linalg.reduce { arith.addf } ins(%powers : !c) outs(%zeros : !r) dimensions = [1]
  %sums = linalg.broadcast ins(%sum : !r) outs(%empty : !c) dimensions = [1]
  %y = linalg.div ins(%powers, %sums : !c, !c) outs(%empty : !c) -> !c
  return %y : !c
}

// CHECK-LABEL: func @another_maximum
// CHECK-NOT: linalg.softmax
func.func @another_maximum(%x: !c, %other: !c) -> !c {
  %zero = arith.constant 0.0 : f32
  %lowest = arith.constant 0xFF800000 : f32
  %rows = tensor.empty() : !r
  %empty = tensor.empty() : !c
  %low = linalg.fill ins(%lowest : f32) outs(%rows : !r) -> !r
  %max = linalg.reduce { arith.maximumf } ins(%other : !c) outs(%low : !r) dimensions = [1]
  %maxes = linalg.broadcast ins(%max : !r) outs(%empty : !c) dimensions = [1]
  %shifted = linalg.sub ins(%x, %maxes : !c, !c) outs(%empty : !c) -> !c
  %powers = linalg.exp ins(%shifted : !c) outs(%empty : !c) -> !c
  %zeros = linalg.fill ins(%zero : f32) outs(%rows : !r) -> !r
  %sum = linalg.reduce { arith.addf } ins(%powers : !c) outs(%zeros : !r) dimensions = [1]
  %sums = linalg.broadcast ins(%sum : !r) outs(%empty : !c) dimensions = [1]
  %y = linalg.div ins(%powers, %sums : !c, !c) outs(%empty : !c) -> !c
  return %y : !c
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    transform.apply_patterns to %payload { transform.apply_patterns.rota.raise_softmax } : !op
    transform.yield
  }
}
