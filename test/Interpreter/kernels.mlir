// Matmuls in one function get different scripts, and different knob values.

// RUN: rota apply %s | FileCheck %s
// RUN: rota check %s
// RUN: rota apply %s -D kernels.rows=2 | FileCheck %s --check-prefix=FLAG

// CHECK-LABEL: func @chain
// CHECK: linalg.matmul ins({{.*}} : tensor<8x16xf32>, tensor<16x24xf32>)
// CHECK: linalg.matmul ins({{.*}} : tensor<4x24xf32>, tensor<24x12xf32>)
// CHECK: linalg.matmul ins({{.*}} : tensor<16x12xf32>, tensor<12x16xf32>)
// CHECK: vector.fma
// CHECK-NOT: {{rota.kernel|rota.root|linalg.matmul}}

// FLAG: linalg.matmul ins({{.*}} : tensor<2x16xf32>, tensor<16x24xf32>)
// FLAG: linalg.matmul ins({{.*}} : tensor<2x24xf32>, tensor<24x12xf32>)
// FLAG: linalg.matmul ins({{.*}} : tensor<2x12xf32>, tensor<12x16xf32>)
func.func @chain(%x: tensor<32x16xf32>, %w0: tensor<16x24xf32>, %w1: tensor<24x12xf32>, %w2: tensor<12x16xf32>,
                 %w3: tensor<16x64xf32>, %b0: tensor<32x24xf32>, %b1: tensor<32x12xf32>, %b3: tensor<32x64xf32>) -> tensor<32x64xf32> {
  %0 = linalg.matmul ins(%x, %w0 : tensor<32x16xf32>, tensor<16x24xf32>) outs(%b0 : tensor<32x24xf32>) -> tensor<32x24xf32>
  %1 = linalg.matmul ins(%0, %w1 : tensor<32x24xf32>, tensor<24x12xf32>) outs(%b1 : tensor<32x12xf32>) -> tensor<32x12xf32>
  %2 = linalg.matmul ins(%1, %w2 : tensor<32x12xf32>, tensor<12x16xf32>) outs(%x : tensor<32x16xf32>) -> tensor<32x16xf32>
  %3 = linalg.matmul ins(%2, %w3 : tensor<32x16xf32>, tensor<16x64xf32>) outs(%b3 : tensor<32x64xf32>) -> tensor<32x64xf32>
  return %3 : tensor<32x64xf32>
}

!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @narrow(%kernel: !op {transform.readonly}, %root: !op {transform.consumed}) {
    transform.rota.describe<"op"> %root : (!op) -> !transform.any_param
    %rows = transform.tune.knob<"rows"> options = [2, 4, 8, 16] {default = "op.size[1] / 3"} -> !int
    %tile, %loop = transform.structured.tile_using_for %root tile_sizes [%rows] : (!op, !int) -> (!op, !op)
    // Refusing this late shows that the kernel is restored for the next rule.
    transform.rota.require "op.size[1] < 64"
    transform.yield
  }

  transform.named_sequence @square(%kernel: !op {transform.readonly}, %root: !op {transform.consumed}) {
    transform.rota.describe<"op"> %root : (!op) -> !transform.any_param
    transform.rota.require "op.size[1] == 16"
    transform.rota.bind_knobs {"kernels.rows" = 16} {
      transform.include @narrow failures(propagate) (%kernel, %root) : (!op, !op) -> ()
    }
    transform.yield
  }

  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %matmuls = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %kernels = transform.rota.cut_kernels %matmuls : (!op) -> !op
    transform.rota.dispatch %kernels to [@square, @narrow, @"cpu/matmul.rule"] : (!op) -> !op
    transform.rota.inline_kernels %payload : !op
    transform.yield
  }
}
