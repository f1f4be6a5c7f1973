// RUN: rm -rf %t && split-file %s %t && cd %t

// Where large sums cancel, a new order shows in the leading digits.
// RUN: sed s/TYPE/f32/ variance.mlir split.mlir | rota check - | FileCheck %s --check-prefix=PASSES
// RUN: sed s/TYPE/bf16/ variance.mlir split.mlir | rota check - | FileCheck %s --check-prefix=PASSES
// PASSES: ok: @f matches

// That allowance does not cover operands that are rounded to f16.
// RUN: not %{check-instead} narrowed.mlir 2>&1 | FileCheck %s --check-prefix=NARROWED
// NARROWED: error: mismatch: {{.*}} on random inputs

//--- variance.mlir
!matrix = tensor<50x1024xTYPE>
!rows = tensor<50xTYPE>
func.func private @mean(%a: !matrix) -> !rows {
  %zeros = arith.constant dense<0.0> : !rows
  %count = arith.constant dense<1024.0> : !rows
  %sums = linalg.reduce { arith.addf } ins(%a : !matrix) outs(%zeros : !rows) dimensions = [1]
  %means = arith.divf %sums, %count : !rows
  return %means : !rows
}

func.func @f(%a: !matrix) -> !rows {
  %offset = arith.constant dense<10.0> : !matrix
  %values = arith.addf %a, %offset : !matrix
  %squares = arith.mulf %values, %values : !matrix
  %mean = call @mean(%values) : (!matrix) -> !rows
  %mean_square = call @mean(%squares) : (!matrix) -> !rows
  %square_mean = arith.mulf %mean, %mean : !rows
  %variance = arith.subf %mean_square, %square_mean : !rows
  return %variance : !rows
}

//--- split.mlir
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %sum = transform.structured.match ops{["linalg.reduce"]} in %payload : (!op) -> !op
    %parts:4 = transform.structured.split_reduction %sum {split_factor = 16, inner_parallel} : (!op) -> (!op, !op, !op, !op)
    transform.yield
  }
}

//--- narrowed.mlir
!matrix = tensor<8x4096xf32>
!vector = tensor<4096xf32>
func.func @f(%a: !matrix, %b: !vector, %c: tensor<8xf32>) -> tensor<8xf32> {
  %sums = linalg.matvec ins(%a, %b : !matrix, !vector) outs(%c : tensor<8xf32>) -> tensor<8xf32>
  return %sums : tensor<8xf32>
}

func.func private @instead(%a: !matrix, %b: !vector, %c: tensor<8xf32>) -> tensor<8xf32> {
  %narrow = arith.truncf %a : !matrix to tensor<8x4096xf16>
  %sums = linalg.matvec ins(%narrow, %b : tensor<8x4096xf16>, !vector) outs(%c : tensor<8xf32>) -> tensor<8xf32>
  return %sums : tensor<8xf32>
}
