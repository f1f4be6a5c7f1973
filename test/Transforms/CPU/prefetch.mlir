// RUN: rota apply %s -t x86-64-v3 | FileCheck %s
// RUN: %python -m against_numpy %s %t.so
// RUN: rota check %s --function lines

!op = !transform.any_op
!m = tensor<?x?xf32>

// Two rows of 17 floats are four lines. They name the fill's destination, not its result.
// CHECK-LABEL: func @lines
// CHECK: linalg.fill {{.*}} outs(%[[TILE:[^ ]*]] :
// CHECK: rota.prefetch %[[TILE]][%c4{{[_0-9]*}}, %c0{{[_0-9]*}}]
// CHECK: rota.prefetch %[[TILE]][%c4{{[_0-9]*}}, %c16{{[_0-9]*}}]
// CHECK: rota.prefetch %[[TILE]][%c5{{[_0-9]*}}, %c0{{[_0-9]*}}]
// CHECK: rota.prefetch %[[TILE]][%c5{{[_0-9]*}}, %c16{{[_0-9]*}}]
// CHECK-NEXT: linalg.matmul
// NUMPY: lambda a, b, c: a @ b + 2
// SHAPES: (13, 9), (9, 21), (13, 21)
// SHAPES: (8, 8), (8, 16), (8, 16)
// SHAPES: (1, 1), (1, 1), (1, 1)
// SHAPES: (5, 0), (0, 3), (5, 3)
// SHAPES: (0, 4), (4, 3), (0, 3)
// SHAPES: (5, 4), (4, 0), (5, 0)
func.func @lines(%a: !m, %b: !m, %c: !m) -> !m {
  %two = arith.constant 2.0 : f32
  %start = linalg.fill ins(%two : f32) outs(%c : !m) -> !m
  %0 = linalg.matmul {lines} ins(%a, %b : !m, !m) outs(%start : !m) -> !m
  return %0 : !m
}

// A window far outside the tensor is harmless, an empty one is nothing, and an op counts once.
// CHECK-LABEL: func @outside
// CHECK: rota.prefetch %arg0[%c-1000000000]
// CHECK-NOT: rota.prefetch
// NUMPY: lambda x, w: np.correlate(x, w)
func.func @outside(%x: tensor<23xf32>, %w: tensor<5xf32>) -> tensor<19xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<19xf32>
  %start = linalg.fill ins(%zero : f32) outs(%empty : tensor<19xf32>) -> tensor<19xf32>
  %0 = linalg.conv_1d {outside} ins(%x, %w : tensor<23xf32>, tensor<5xf32>) outs(%start : tensor<19xf32>) -> tensor<19xf32>
  return %0 : tensor<19xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %lines = transform.structured.match attributes {lines} in %payload : (!op) -> !op
    %0:3 = transform.rota.tile %lines [4, 8] : (!op) -> (!op, !op, !op)
    transform.rota.prefetch %0#0 operand 2 offsets [4, 0] sizes [2, 17] locality 3 : (!op) -> ()

    %outside = transform.structured.match attributes {outside} in %payload : (!op) -> !op
    %twice = transform.merge_handles %outside, %outside : !op
    transform.rota.prefetch %twice operand 0 offsets [-1000000000] sizes [1] locality 0 : (!op) -> ()
    transform.rota.prefetch %outside operand 1 offsets [0] sizes [0] locality 0 : (!op) -> ()
    transform.yield
  }
}
