// LLVM's loop vectorizer would drop the last three terms of each row.

// RUN: %python -m against_numpy %s %t.so -s none

// NUMPY: lambda a, b: (np.fmax(b, np.fmax.reduce(a, 1)), np.fmin(b, np.fmin.reduce(a, 1)))
// SHAPES: (17, 7), (17,)
// INPUTS: np.where(rand(17, 7) > 0, np.nan, rand(17, 7)), np.full(17, np.nan)
func.func @extremes(%a: tensor<17x7xf32>, %b: tensor<17xf32>) -> (tensor<17xf32>, tensor<17xf32>) {
  %max = linalg.reduce { arith.maxnumf } ins(%a : tensor<17x7xf32>) outs(%b : tensor<17xf32>) dimensions = [1]
  %min = linalg.reduce { arith.minnumf } ins(%a : tensor<17x7xf32>) outs(%b : tensor<17xf32>) dimensions = [1]
  return %max, %min : tensor<17xf32>, tensor<17xf32>
}
