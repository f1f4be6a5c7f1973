// Maps a warp-level `scf.forall` with `warp_size = 0`. Stock MLIR dies with SIGFPE.

// RUN: not rota apply %s 2>&1 | FileCheck %s --check-prefix=GUARDED
// RUN: not rota apply %s --unchecked 2>&1 | FileCheck %s

func.func @main(%a: memref<8x12xf32>, %b: memref<12x6xf32>, %c: memref<8x6xf32>) {
  linalg.matmul ins(%a, %b : memref<8x12xf32>, memref<12x6xf32>) outs(%c : memref<8x6xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %t, %l = transform.structured.tile_using_forall %op tile_sizes [4] (mapping = [#gpu.block<x>]) : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %u, %k = transform.structured.tile_using_forall %t num_threads [4] (mapping = [#gpu.warp<x>]) : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %g = transform.gpu.map_forall_to_blocks %f generate_gpu_launch : (!transform.any_op) -> !transform.any_op
    // GUARDED: :[[@LINE+2]]:{{[0-9]+}}: error: cannot map the loops to threads: the warp size must be positive
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: crashed while running 'transform.gpu.map_nested_forall_to_threads'
    %h = transform.gpu.map_nested_forall_to_threads %g block_dims = [128, 1, 1] warp_size = 0 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
