// Tiles by 4 a copy whose input is indexed by `i floordiv 3`. Stock MLIR exits 0 but restarts the
// division in each tile, so some elements come from the wrong source position.

// RUN: not rota apply %s 2>&1 | FileCheck %s --check-prefix=GUARDED
// RUN: not rota check %s --unchecked 2>&1 | FileCheck %s

func.func @main(%a: tensor<4xf32>, %init: tensor<12xf32>) -> tensor<12xf32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i floordiv 3)>, affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      ins(%a : tensor<4xf32>) outs(%init : tensor<12xf32>) {
  ^bb0(%x: f32, %acc: f32):
    linalg.yield %x : f32
  } -> tensor<12xf32>
  return %r : tensor<12xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    // GUARDED: :[[@LINE+3]]:{{[0-9]+}}: error: cannot tile: tiling does not preserve the index `d0 floordiv 3` in the map of operand 0: iteration [6] would access it at 1 instead of 2
    // CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: 'transform.structured.tile_using_for' is the first step after which the kernel is wrong
    // CHECK: error: mismatch
    %t, %l = transform.structured.tile_using_for %op tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
