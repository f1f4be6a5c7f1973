// Fuses a producer into an `scf.forall` that reads half of it; a later op reads all of it. Stock MLIR
// exits 0 and feeds the later op from the loop, which computes only that half.

// RUN: not rota apply %s 2>&1 | FileCheck %s --check-prefix=GUARDED
// RUN: not rota check %s --unchecked 2>&1 | FileCheck %s

func.func @main(%a: tensor<8xf32>, %o: tensor<4xf32>) -> (tensor<4xf32>, tensor<8xf32>) {
  %zero = arith.constant dense<0.0> : tensor<8xf32>
  %p = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : tensor<8xf32>) outs(%zero : tensor<8xf32>) {
  ^bb0(%x: f32, %unused: f32):
    %n = arith.negf %x : f32
    linalg.yield %n : f32
  } -> tensor<8xf32>
  %r = scf.forall (%i) in (2) shared_outs(%s = %o) -> tensor<4xf32> {
    %at = affine.apply affine_map<(i) -> (i * 2)>(%i)
    %t = tensor.extract_slice %p[%at] [2] [1] : tensor<8xf32> to tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %s[%at] [2] [1] : tensor<2xf32> into tensor<4xf32>
    }
  }
  %q = linalg.abs ins(%p : tensor<8xf32>) outs(%a : tensor<8xf32>) -> tensor<8xf32>
  return %r, %q : tensor<4xf32>, tensor<8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    %l = transform.structured.match ops{["scf.forall"]} in %root : (!transform.any_op) -> !transform.any_op
    // GUARDED: :[[@LINE+3]]:{{[0-9]+}}: error: cannot fuse the producer: a later op uses the producer too, and would get its value from the loop
    // CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: 'transform.structured.fuse_into_containing_op' is the first step after which the kernel is wrong
    // CHECK: error: mismatch
    %f, %l2 = transform.structured.fuse_into_containing_op %op into %l : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
    transform.yield
  }
}
