// Builds a kernel and lowers it to PTX for `sm_80` without naming a PTX version. Stock MLIR ends the
// whole process from inside LLVM ("LLVM ERROR: PTX version 6.0 does not support target", status 1, no
// signal and no source location).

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
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %g = transform.gpu.map_forall_to_blocks %f generate_gpu_launch : (!transform.any_op) -> !transform.any_op
    %fn = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %m = transform.get_parent_op %fn : (!transform.any_op) -> !transform.any_op
    %n = transform.apply_registered_pass "convert-linalg-to-loops" to %m : (!transform.any_op) -> !transform.any_op
    // GUARDED: :[[@LINE+2]]:{{[0-9]+}}: error: cannot run the pass: the chip sm_80 is newer than PTX 6.0
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: crashed while running the pass 'gpu-lower-to-nvvm-pipeline': PTX version 6.0 does not support target 'sm_80'
    %o = transform.apply_registered_pass "gpu-lower-to-nvvm-pipeline" with options = {"cubin-chip" = "sm_80", "cubin-format" = "isa"} to %n : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
