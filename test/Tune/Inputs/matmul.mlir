func.func @matmul(%a: tensor<24x40xf32>, %b: tensor<40x16xf32>, %c: tensor<24x16xf32>) -> tensor<24x16xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<24x40xf32>, tensor<40x16xf32>) outs(%c : tensor<24x16xf32>) -> tensor<24x16xf32>
  return %r : tensor<24x16xf32>
}
