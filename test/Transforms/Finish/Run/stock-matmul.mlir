// The stock schedule leaves vectors, buffers inside the function, and tensors
// at its boundary.
// RUN: %python -m against_numpy %s %t.so -s %{workloads}/stock-matmul-schedule.mlir

// NUMPY: lambda a, b, c: c + a.astype("f8") @ b
// INPUTS: rand(14, 520) / 8, rand(520, 150), rand(14, 150)
func.func @ragged(%a: tensor<14x520xf32>, %b: tensor<520x150xf32>, %c: tensor<14x150xf32>) -> tensor<14x150xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<14x520xf32>, tensor<520x150xf32>) outs(%c : tensor<14x150xf32>) -> tensor<14x150xf32>
  return %r : tensor<14x150xf32>
}
