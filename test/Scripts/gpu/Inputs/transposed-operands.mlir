func.func @matmul(%a: tensor<2x32x64xf32>, %b: tensor<2x128x32xf32>) -> tensor<2x64x128xf32> {
  %zero = arith.constant 0.0 : f32
  %mk = tensor.empty() : tensor<2x64x32xf32>
  %left = linalg.transpose ins(%a : tensor<2x32x64xf32>) outs(%mk : tensor<2x64x32xf32>) permutation = [0, 2, 1]
  %kn = tensor.empty() : tensor<2x32x128xf32>
  %right = linalg.transpose ins(%b : tensor<2x128x32xf32>) outs(%kn : tensor<2x32x128xf32>) permutation = [0, 2, 1]
  %mn = tensor.empty() : tensor<2x64x128xf32>
  %c = linalg.fill ins(%zero : f32) outs(%mn : tensor<2x64x128xf32>) -> tensor<2x64x128xf32>
  %d = linalg.batch_matmul ins(%left, %right : tensor<2x64x32xf32>, tensor<2x32x128xf32>) outs(%c : tensor<2x64x128xf32>) -> tensor<2x64x128xf32>
  return %d : tensor<2x64x128xf32>
}
