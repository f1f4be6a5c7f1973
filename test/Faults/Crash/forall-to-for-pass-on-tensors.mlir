// Tiles a tensor matmul to `scf.forall`, then runs the `scf-forall-to-for` pass before bufferizing.
// Stock MLIR dies with SIGSEGV.

// Unguarded, the stock op's behavior is undefined, and differs under ASan.
// UNSUPPORTED: sanitizers

// RUN: not rota apply %s 2>&1 | FileCheck %s --check-prefix=GUARDED
// RUN: not rota apply %s --unchecked 2>&1 | FileCheck %s

func.func @main(%a: tensor<8x12xf32>, %b: tensor<12x6xf32>, %c: tensor<8x6xf32>) -> tensor<8x6xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<8x12xf32>, tensor<12x6xf32>) outs(%c : tensor<8x6xf32>) -> tensor<8x6xf32>
  return %r : tensor<8x6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %t, %l = transform.structured.tile_using_forall %op tile_sizes [4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // GUARDED: :[[@LINE+2]]:{{[0-9]+}}: error: cannot run the pass: it converts only loops on buffers, and this scf.forall returns tensors
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: crashed while running the pass 'scf-forall-to-for'
    %g = transform.apply_registered_pass "scf-forall-to-for" to %f : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
