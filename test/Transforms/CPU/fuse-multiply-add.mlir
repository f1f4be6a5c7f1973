// RUN: rota apply %s | FileCheck %s
// RUN: %python -m against_numpy %s %t.so
// RUN: rota check %s --function fused

!op = !transform.any_op
!four = tensor<4xf32>

// On either side, and through a shape cast.
// CHECK-LABEL: func @fused
// CHECK-COUNT-2: vector.fma
// CHECK-NOT: arith.addf
// NUMPY: lambda a: a + a * a + a * a
func.func @fused(%a: !four) -> !four {
  %c0 = arith.constant 0 : index
  %poison = ub.poison : f32
  %x = vector.transfer_read %a[%c0], %poison {in_bounds = [true]} : !four, vector<4xf32>
  %0 = arith.mulf %x, %x : vector<4xf32>
  %1 = arith.addf %0, %x : vector<4xf32>
  %square = vector.shape_cast %x : vector<4xf32> to vector<2x2xf32>
  %2 = arith.mulf %square, %square : vector<2x2xf32>
  %3 = vector.shape_cast %2 : vector<2x2xf32> to vector<4xf32>
  %4 = arith.addf %1, %3 : vector<4xf32>
  %out = vector.transfer_write %4, %a[%c0] {in_bounds = [true]} : vector<4xf32>, !four
  return %out : !four
}

// A product with two uses would be rounded in one and not in the other.
// CHECK-LABEL: func @shared
// CHECK-NOT: vector.fma
// NUMPY: lambda a: 1 + 2 * a * a
func.func @shared(%a: !four) -> !four {
  %c0 = arith.constant 0 : index
  %poison = ub.poison : f32
  %ones = arith.constant dense<1.0> : vector<4xf32>
  %x = vector.transfer_read %a[%c0], %poison {in_bounds = [true]} : !four, vector<4xf32>
  %0 = arith.mulf %x, %x : vector<4xf32>
  %1 = arith.addf %0, %ones : vector<4xf32>
  %2 = arith.addf %0, %1 : vector<4xf32>
  %out = vector.transfer_write %2, %a[%c0] {in_bounds = [true]} : vector<4xf32>, !four
  return %out : !four
}

// CHECK-LABEL: func @scalar
// CHECK-NOT: fma
// NUMPY: lambda x: x * x + x
// INPUTS: 0.5
func.func @scalar(%x: f32) -> f32 {
  %0 = arith.mulf %x, %x : f32
  %1 = arith.addf %0, %x : f32
  return %1 : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %payload : (!op) -> !op
    transform.apply_patterns to %functions {
      transform.apply_patterns.rota.fuse_multiply_add
    } : !op
    transform.yield
  }
}
