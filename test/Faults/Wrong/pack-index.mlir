// Packs into tiles of 4 an op that writes `linalg.index 0` to each element. Stock MLIR exits 0 but the
// index now counts tiles, so 0..7 becomes 0,0,0,0,1,1,1,1.

// RUN: not rota apply %s 2>&1 | FileCheck %s --check-prefix=GUARDED
// RUN: not rota check %s --unchecked 2>&1 | FileCheck %s

func.func @main(%init: tensor<8xi32>) -> tensor<8xi32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i) -> (i)>],
      iterator_types = ["parallel"]}
      outs(%init : tensor<8xi32>) {
  ^bb0(%acc: i32):
    %i = linalg.index 0 : index
    %v = arith.index_cast %i : index to i32
    linalg.yield %v : i32
  } -> tensor<8xi32>
  return %r : tensor<8xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    // GUARDED: :[[@LINE+3]]:{{[0-9]+}}: error: cannot pack: the step does not update `linalg.index 0`, which would give 0 instead of 1
    // CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: 'transform.structured.pack' is the first step after which the kernel is wrong
    // CHECK: error: mismatch
    %p = transform.structured.pack %op packed_sizes = [4] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
