// Swaps the two reduction loops of the integer recurrence `acc = 2 * acc + x`. Stock MLIR exits 0 and
// the result changes, because the body depends on the visiting order.

// RUN: not rota apply %s 2>&1 | FileCheck %s --check-prefix=GUARDED
// RUN: not rota check %s --unchecked 2>&1 | FileCheck %s

func.func @main(%a: tensor<3x4xi32>, %init: tensor<i32>) -> tensor<i32> {
  %r = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>],
      iterator_types = ["reduction", "reduction"]}
      ins(%a : tensor<3x4xi32>) outs(%init : tensor<i32>) {
  ^bb0(%x: i32, %acc: i32):
    %d = arith.constant 2 : i32
    %m = arith.muli %acc, %d : i32
    %s = arith.addi %m, %x : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    // GUARDED: :[[@LINE+3]]:{{[0-9]+}}: error: cannot interchange the loops: the reduction would take its elements in another order
    // CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: 'transform.structured.interchange' is the first step after which the kernel is wrong
    // CHECK: error: mismatch
    %t = transform.structured.interchange %op iterator_interchange = [1, 0] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
