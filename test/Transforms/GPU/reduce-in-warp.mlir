// RUN: rota apply %s -t sm_80 | FileCheck %s --implicit-check-not=linalg.
// DEFINE: %{check} = rota check %s -t sm_80 --device=sim --function
// RUN: %if cuda %{ %{check} sum --shape 5x77 %}
// RUN: %if cuda %{ %{check} sum --shape 2x3 %}
// RUN: %if cuda %{ %{check} maximum %}
// RUN: %if cuda %{ %{check} indexed_bytes %}

// CHECK-LABEL: func @sum
// CHECK: %[[LANE:.+]] = gpu.lane_id
// CHECK: scf.for %{{.+}} = %[[LANE]] to %{{.+}} step %c32
// CHECK-COUNT-5: gpu.shuffle xor %{{.*}} : f32
// CHECK: tensor.insert
func.func @sum(%a: tensor<?x?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %a, %c0 : tensor<?x?xf32>
  %start = arith.constant 2.0 : f32
  %empty = tensor.empty(%rows) : tensor<?xf32>
  %init = linalg.fill ins(%start : f32) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
  %sums = linalg.reduce { arith.addf } ins(%a : tensor<?x?xf32>) outs(%init : tensor<?xf32>) dimensions = [1]
  return %sums : tensor<?xf32>
}

// A 64-bit value takes two shuffles a step.
// CHECK-LABEL: func @maximum
// CHECK: scf.for
// CHECK: scf.for {{.*}} step %c32
// CHECK-COUNT-10: gpu.shuffle xor %{{.*}} : i32
func.func @maximum(%a: tensor<3x4x20xf64>, %init: tensor<4xf64>) -> tensor<4xf64> {
  %maxima = linalg.reduce { arith.maximumf } ins(%a : tensor<3x4x20xf64>) outs(%init : tensor<4xf64>) dimensions = [0, 2]
  return %maxima : tensor<4xf64>
}

// CHECK-LABEL: func @indexed_bytes
// CHECK: arith.extui %{{.+}} : i8 to i32
func.func @indexed_bytes(%a: tensor<3x50xi8>, %init: tensor<3xi8>) -> tensor<3xi8> {
  %sums = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x50xi8>) outs(%init : tensor<3xi8>) {
  ^bb0(%v: i8, %sum: i8):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %place = arith.addi %i, %j : index
    %weight = arith.index_cast %place : index to i8
    %term = arith.muli %v, %weight : i8
    %next = arith.addi %sum, %term : i8
    linalg.yield %next : i8
  } -> tensor<3xi8>
  return %sums : tensor<3xi8>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %reductions = transform.structured.match ops{["linalg.reduce", "linalg.generic"]} in %payload : (!op) -> !op
    transform.foreach %reductions : !op {
    ^bb0(%reduction: !op):
      %row, %warps = transform.rota.tile_elements %reduction width 1 : (!op) -> (!op, !op)
      transform.rota.map_forall %warps to "warps" : !op
      transform.rota.reduce_in_warp %row : !op
    }
    transform.yield
  }
}
