// RUN: rota apply %s | FileCheck %s
// RUN: rota check %s
// RUN: %if cuda %{ rota check %s -t sm_80 --device=sim --entry-point stage %}
// RUN: rota apply %s --entry-point stage | FileCheck %s --check-prefix=STAGE

// A slice of a gather is gathered into its place, through strides, a dropped dimension and the layout.
// CHECK-NOT: rota.gather
// CHECK: %[[PLACE:.+]] = tensor.extract_slice {{.*}} : tensor<3x4x7xi32> to tensor<?x7xi32>
// CHECK: rota.gather ins(%arg1 : tensor<20x8x3xi32>) outs(%[[PLACE]] :
// CHECK-NOT: rota.gather

// STAGE: %[[BUFFER:.+]] = bufferization.alloc_tensor() : tensor<7x5xi32>
// STAGE: %[[PLACE:.+]] = tensor.extract_slice %[[BUFFER]]
// STAGE: rota.gather ins(%arg1 : tensor<20x8x3xi32>) outs(%[[PLACE]] :
func.func @matmul(%a: tensor<5x7xi32>, %x: tensor<20x8x3xi32>, %c: tensor<5x10xi32>) -> tensor<5x10xi32> {
  %empty = tensor.empty() : tensor<8x3x20xi32>
  %all = rota.gather ins(%x : tensor<20x8x3xi32>) outs(%empty : tensor<8x3x20xi32>) {
  ^bb0(%i: index, %j: index, %k: index):
    rota.choose input 0[%k, %i, %j]
  } -> tensor<8x3x20xi32>
  %b = tensor.extract_slice %all[1, 2, 1] [7, 1, 10] [1, 1, 2] : tensor<8x3x20xi32> to tensor<7x10xi32>
  %d = linalg.matmul ins(%a, %b : tensor<5x7xi32>, tensor<7x10xi32>) outs(%c : tensor<5x10xi32>) -> tensor<5x10xi32>
  return %d : tensor<5x10xi32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %tile, %i, %j = transform.rota.tile %matmul [2, 4] : (!op) -> (!op, !op, !op)
    %packed:3 = transform.rota.pack_operand %tile operand 1 before %i layout [1, 0] : (!op, !op) -> (!op, !op, !op)
    transform.apply_dce to %payload : !op
    transform.yield
  }

  transform.named_sequence @stage(%payload: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %block, %grid = transform.rota.tile parallel %matmul [2, 4] : (!op) -> (!op, !op)
    transform.rota.map_forall %grid to "blocks" : !op
    transform.rota.stage_operand %block operand 1 gap 1 : (!op) -> !op
    transform.yield
  }
}
