// Front ends keep a network's weights and its state in `ml_program` globals.

// RUN: %python -m against_numpy %s %t.so
// RUN: %python -m against_numpy %s %t.so -s none
// RUN: rota apply %s | FileCheck %s

!m = tensor<2x2xf32>
ml_program.global private mutable @global_seed(dense<0> : tensor<i64>) : tensor<i64>
ml_program.global private @weights(dense<[[1.0, 2.0], [3.0, 4.0]]> : !m) : !m

// CHECK-NOT: {{linalg|load @weights}}
// NUMPY: lambda a: a + a @ [[1, 2], [3, 4]]
func.func @linear(%a: !m) -> !m {
  %weights = ml_program.global_load_const @weights : !m
  %c = linalg.matmul ins(%a, %weights : !m, !m) outs(%a : !m) -> !m
  return %c : !m
}

// NUMPY: lambda a: a + [[1, 2], [3, 4]]
func.func @biased(%a: !m) -> !m {
  %bias = ml_program.global_load @weights : !m
  %c = linalg.add ins(%a, %bias : !m, !m) outs(%a : !m) -> !m
  return %c : !m
}

// A load keeps what the global held before the store.
// NUMPY: lambda a: 0
func.func @next_seed(%step: tensor<i64>) -> tensor<i64> {
  %seed = ml_program.global_load @global_seed : tensor<i64>
  ml_program.global_store @global_seed = %step : tensor<i64>
  return %seed : tensor<i64>
}
