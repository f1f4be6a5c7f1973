// The fill and the epilogue run on the registers, and only the edge has masks.

// RUN: rota apply %s | FileCheck %s
// RUN: %python -m check_each %s

!op = !transform.any_op
!a = tensor<13x9xf32>
!b = tensor<9x21xf32>
!c = tensor<13x21xf32>

// CHECK-LABEL: func @layer
// CHECK-NOT: {{linalg|create_mask}}
// CHECK: scf.for {{.*}} -> (vector<8xf32>, vector<8xf32>, vector<8xf32>, vector<8xf32>)
// CHECK-COUNT-4: vector.fma
// CHECK: scf.yield
// CHECK-COUNT-4: arith.negf {{.*}} : vector<8xf32>
// CHECK-COUNT-4: vector.transfer_write
// CHECK: vector.create_mask
// CHECK-NOT: linalg
func.func @layer(%a: !a, %b: !b) -> !c {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !c
  %start = linalg.fill ins(%zero : f32) outs(%empty : !c) -> !c
  %c = linalg.matmul ins(%a, %b : !a, !b) outs(%start : !c) -> !c
  %d = linalg.negf ins(%c : !c) outs(%empty : !c) -> !c
  return %d : !c
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    transform.rota.tile_registers %op loops [0, 1] sizes [2, 16] vectors 1 lanes 8 : (!op) -> ()
    transform.yield
  }
}
