// Stock makes the launch. The fill in it then runs once, and not on every thread.

// RUN: rota apply %s -t sm_80 | FileCheck %s --implicit-check-not=scf.forall
// RUN: %if cuda %{ rota check %s -t sm_80 --device=sim %}

// CHECK: gpu.launch
// CHECK: gpu.barrier
// CHECK: linalg.matmul
func.func @matmul(%a: tensor<16x5xf32>, %b: tensor<5x8xf32>) -> tensor<16x8xf32> {
  %one = arith.constant 1.0 : f32
  %empty = tensor.empty() : tensor<16x8xf32>
  %c = linalg.fill ins(%one : f32) outs(%empty : tensor<16x8xf32>) -> tensor<16x8xf32>
  %d = linalg.matmul ins(%a, %b : tensor<16x5xf32>, tensor<5x8xf32>) outs(%c : tensor<16x8xf32>) -> tensor<16x8xf32>
  return %d : tensor<16x8xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.consumed}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %block, %grid = transform.structured.tile_using_forall %matmul tile_sizes [8] (mapping = [#gpu.block<x>]) : (!op) -> (!op, !op)
    %fill = transform.structured.match ops{["linalg.fill"]} in %payload : (!op) -> !op
    transform.structured.fuse_into_containing_op %fill into %grid : (!op, !op) -> (!op, !op)
    transform.structured.tile_using_forall %block tile_sizes [1, 2] (mapping = [#gpu.thread<y>, #gpu.thread<x>]) : (!op) -> (!op, !op)
    %buffers = transform.include @"finish.to_buffers" failures(propagate) (%payload) : (!op) -> !op
    %function = transform.structured.match ops{["func.func"]} in %buffers : (!op) -> !op
    %launch = transform.gpu.map_forall_to_blocks %function generate_gpu_launch : (!op) -> !op
    transform.rota.launch_foralls %buffers : (!op) -> !op
    transform.yield
  }
}
