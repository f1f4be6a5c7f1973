// RUN: rota apply %s -t sm_80 | FileCheck %s
// RUN: rota check %s --entry-point stage
// RUN: %if cuda %{ rota check %s -t sm_80 --device=sim %}

// The ragged tile lies in a buffer as large as a full one.
// CHECK: scf.forall
// CHECK: %[[BUFFER:.+]] = bufferization.alloc_tensor() : tensor<7x16xf32>
// CHECK: %[[PLACE:.+]] = tensor.extract_slice %[[BUFFER]][0, 0] [7, %{{.+}}]
// CHECK: %[[COPY:.+]] = linalg.copy {{.*}} outs(%[[PLACE]]
// CHECK: %[[STAGED:.+]] = tensor.extract_slice %[[COPY]]
// CHECK: linalg.matmul ins(%{{.+}}, %[[STAGED]] : tensor<1x7xf32>, tensor<7x?xf32>)
// CHECK: mapping = [#gpu.thread<linear_dim_1>, #gpu.thread<linear_dim_0>]
// CHECK: mapping = [#gpu.block<y>, #gpu.block<x>]
func.func @matmul(%a: tensor<10x7xf32>, %b: tensor<7x21xf32>, %c: tensor<10x21xf32>) -> tensor<10x21xf32> {
  %d = linalg.matmul ins(%a, %b : tensor<10x7xf32>, tensor<7x21xf32>) outs(%c : tensor<10x21xf32>) -> tensor<10x21xf32>
  return %d : tensor<10x21xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @stage(%payload: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %block, %grid = transform.rota.tile parallel %matmul [4, 16] : (!op) -> (!op, !op)
    transform.rota.stage_operand %block operand 1 : (!op) -> !op
    transform.rota.tile_elements %block width 3 : (!op) -> (!op, !op)
    transform.yield
  }

  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    transform.include @stage failures(propagate) (%payload) : (!op) -> ()
    %loops = transform.structured.match ops{["scf.forall"]} in %payload : (!op) -> !op
    %inner, %outer = transform.split_handle %loops : (!op) -> (!op, !op)
    transform.rota.map_forall %outer to "blocks" : !op
    transform.rota.map_forall %inner to "threads" : !op
    transform.yield
  }
}
