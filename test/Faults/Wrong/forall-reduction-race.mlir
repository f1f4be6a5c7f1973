// Tiles the reduction dimension of a row sum with `tile_using_forall`. Stock MLIR only warns and exits
// 0. All three parallel iterations read and overwrite the same four sums, a data race; lowering the
// loop sequentially hides it.

// RUN: not rota apply %s 2>&1 | FileCheck %s --check-prefix=GUARDED
// RUN: not rota check %s --unchecked 2>&1 | FileCheck %s

func.func @main(%a: tensor<4x12xf32>, %init: tensor<4xf32>) -> tensor<4xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<4x12xf32>) outs(%init : tensor<4xf32>) {
  ^bb0(%x: f32, %acc: f32):
    %s = arith.addf %x, %acc : f32
    linalg.yield %s : f32
  } -> tensor<4xf32>
  return %r : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    // GUARDED: :[[@LINE+3]]:{{[0-9]+}}: error: cannot tile in parallel: loop 1 is a reduction, so its parallel tiles would race to update the same elements
    // CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: 'transform.structured.tile_using_forall' is the first step after which the kernel is wrong
    // CHECK: error: race
    %t, %l = transform.structured.tile_using_forall %op tile_sizes [0, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
