// Stock mlir-opt runs Rota's ops and passes from the plugin.

// UNSUPPORTED: sanitizers
// RUN: %{llvm}/bin/mlir-opt %s --load-dialect-plugin=%{build}/lib/libRotaPlugin.so \
// RUN:   --transform-interpreter | FileCheck %s
// RUN: %{llvm}/bin/mlir-opt %s --load-dialect-plugin=%{build}/lib/libRotaPlugin.so \
// RUN:   --load-pass-plugin=%{build}/lib/libRotaPlugin.so \
// RUN:   --pass-pipeline='builtin.module(rota-combine-source-layouts)' \
// RUN:   | FileCheck %s --check-prefix=PASS
// RUN: not %{llvm}/bin/mlir-opt %s 2>&1 | FileCheck %s --check-prefix=STOCK

// CHECK: scf.forall
// CHECK:   linalg.transpose
// CHECK: {mapping = [#rota.threads]}
// PASS: rota.gather
// STOCK: 'transform.rota.tile' is unknown
func.func @turn(%x: tensor<32xf32>) -> tensor<8x4xf32> {
  %rows = tensor.expand_shape %x [[0, 1]] output_shape [4, 8] : tensor<32xf32> into tensor<4x8xf32>
  %empty = tensor.empty() : tensor<8x4xf32>
  %turned = linalg.transpose ins(%rows : tensor<4x8xf32>) outs(%empty : tensor<8x4xf32>) permutation = [1, 0]
  return %turned : tensor<8x4xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %transpose = transform.structured.match ops{["linalg.transpose"]} in %payload : (!op) -> !op
    %tile, %loop = transform.rota.tile parallel %transpose [2] : (!op) -> (!op, !op)
    transform.rota.run_on_threads %loop : !op
    transform.yield
  }
}
