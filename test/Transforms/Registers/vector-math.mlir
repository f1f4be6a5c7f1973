// Vectors get arithmetic, and scalars and f64 keep the library call.

// RUN: rota apply %s | FileCheck %s
// RUN: %python -m check_each %s

!op = !transform.any_op

// CHECK-LABEL: func @powers
// CHECK: vector.fma
// CHECK-NOT: math.exp {{.*}} : vector<8xf32>
// CHECK: math.exp {{.*}} : vector<8xf64>
// CHECK: math.exp {{.*}} : f32
func.func @powers(%x: tensor<8xf32>, %y: tensor<8xf64>, %z: f32) -> (tensor<8xf32>, tensor<8xf64>, f32) {
  %a = linalg.exp ins(%x : tensor<8xf32>) outs(%x : tensor<8xf32>) -> tensor<8xf32>
  %b = linalg.exp ins(%y : tensor<8xf64>) outs(%y : tensor<8xf64>) -> tensor<8xf64>
  %c = math.exp %z : f32
  return %a, %b, %c : tensor<8xf32>, tensor<8xf64>, f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %all = transform.structured.match ops{["linalg.exp"]} in %payload : (!op) -> !op
    transform.foreach %all : !op {
    ^bb0(%op: !op):
      transform.rota.tile_registers %op loops [0] sizes [8] vectors 0 lanes 8 : (!op) -> ()
    }
    transform.apply_patterns to %payload { transform.apply_patterns.rota.vector_math } : !op
    transform.yield
  }
}
