// Fuses a negation into an `scf.forall` that reads it through a slice of stride 2. Stock MLIR exits 0
// but drops the stride, so neighbouring elements are used instead of every second one.

// RUN: not rota apply %s 2>&1 | FileCheck %s --check-prefix=GUARDED
// RUN: not rota check %s --unchecked 2>&1 | FileCheck %s

func.func @main(%a: tensor<16xf32>, %o: tensor<8xf32>) -> tensor<8xf32> {
  %e = tensor.empty() : tensor<16xf32>
  %p = linalg.negf ins(%a : tensor<16xf32>) outs(%e : tensor<16xf32>) -> tensor<16xf32>
  %r = scf.forall (%i) in (2) shared_outs(%s = %o) -> tensor<8xf32> {
    %src = affine.apply affine_map<(i) -> (i * 8)>(%i)
    %dst = affine.apply affine_map<(i) -> (i * 4)>(%i)
    %t = tensor.extract_slice %p[%src] [4] [2] : tensor<16xf32> to tensor<4xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %s[%dst] [4] [1] : tensor<4xf32> into tensor<8xf32>
    }
  }
  return %r : tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %p = transform.structured.match ops{["linalg.negf"]} in %root : (!transform.any_op) -> !transform.any_op
    %l = transform.structured.match ops{["scf.forall"]} in %root : (!transform.any_op) -> !transform.any_op
    // GUARDED: :[[@LINE+3]]:{{[0-9]+}}: error: cannot fuse the producer: the slice has a stride along dimension 0
    // CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: 'transform.structured.fuse_into_containing_op' is the first step after which the kernel is wrong
    // CHECK: error: mismatch
    %f, %l2 = transform.structured.fuse_into_containing_op %p into %l : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
