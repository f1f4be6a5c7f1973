// Applies `tile_reduction_using_for` to a row sum weighted by `linalg.index`. Stock MLIR exits 0
// without adding the tile offset to the index, so the sums change.

// RUN: not rota apply %s 2>&1 | FileCheck %s --check-prefix=GUARDED
// RUN: not rota check %s --unchecked 2>&1 | FileCheck %s

func.func @main(%a: tensor<4x12xi32>, %init: tensor<4xi32>) -> tensor<4xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<4x12xi32>) outs(%init : tensor<4xi32>) {
  ^bb0(%x: i32, %acc: i32):
    %j = linalg.index 1 : index
    %k = arith.index_cast %j : index to i32
    %m = arith.muli %x, %k : i32
    %s = arith.addi %m, %acc : i32
    linalg.yield %s : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    // GUARDED: :[[@LINE+3]]:{{[0-9]+}}: error: cannot tile the reduction: the step does not update `linalg.index 1`
    // CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: 'transform.structured.tile_reduction_using_for' is the first step after which the kernel is wrong
    // CHECK: error: mismatch
    %r:4 = transform.structured.tile_reduction_using_for %op by tile_sizes = [0, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
