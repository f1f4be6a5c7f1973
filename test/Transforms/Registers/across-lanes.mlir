// With vectors along the sum, the lanes are added at the end.

// RUN: rota apply %s | FileCheck %s
// RUN: %python -m check_each %s

!op = !transform.any_op

// CHECK: rota.prefetch %arg0
// CHECK: vector.fma
// CHECK: vector.shuffle {{.*}} [4, 5, 6, 7]
// CHECK: tensor.insert
func.func @dots(%a: tensor<?x?xf32>, %x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %z = linalg.matvec ins(%a, %x : tensor<?x?xf32>, tensor<?xf32>) outs(%y : tensor<?xf32>) -> tensor<?xf32>
  return %z : tensor<?xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matvec"]} in %payload : (!op) -> !op
    transform.rota.tile_registers %op loops [0, 1] sizes [3, 16] vectors 1 lanes 8 prefetch [0] ahead 64 : (!op) -> ()
    transform.yield
  }
}
