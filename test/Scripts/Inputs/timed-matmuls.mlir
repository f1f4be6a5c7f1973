// The matmuls with relayouts whose times are in docs/performance.md.

func.func @plain(%a: tensor<1024x1024xf32>, %b: tensor<1024x1024xf32>) -> tensor<1024x1024xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1024x1024xf32>
  %c = linalg.fill ins(%zero : f32) outs(%empty : tensor<1024x1024xf32>) -> tensor<1024x1024xf32>
  %d = linalg.matmul ins(%a, %b : tensor<1024x1024xf32>, tensor<1024x1024xf32>) outs(%c : tensor<1024x1024xf32>) -> tensor<1024x1024xf32>
  return %d : tensor<1024x1024xf32>
}

func.func @turned_a(%a: tensor<1024x1024xf32>, %b: tensor<1024x1024xf32>) -> tensor<1024x1024xf32> {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<1024x1024xf32>
  %at = linalg.transpose ins(%a : tensor<1024x1024xf32>) outs(%e : tensor<1024x1024xf32>) permutation = [1, 0]
  %empty = tensor.empty() : tensor<1024x1024xf32>
  %c = linalg.fill ins(%zero : f32) outs(%empty : tensor<1024x1024xf32>) -> tensor<1024x1024xf32>
  %d = linalg.matmul ins(%at, %b : tensor<1024x1024xf32>, tensor<1024x1024xf32>) outs(%c : tensor<1024x1024xf32>) -> tensor<1024x1024xf32>
  return %d : tensor<1024x1024xf32>
}

func.func @turned_b(%a: tensor<1024x1024xf32>, %b: tensor<1024x1024xf32>) -> tensor<1024x1024xf32> {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<1024x1024xf32>
  %bt = linalg.transpose ins(%b : tensor<1024x1024xf32>) outs(%e : tensor<1024x1024xf32>) permutation = [1, 0]
  %empty = tensor.empty() : tensor<1024x1024xf32>
  %c = linalg.fill ins(%zero : f32) outs(%empty : tensor<1024x1024xf32>) -> tensor<1024x1024xf32>
  %d = linalg.matmul ins(%a, %bt : tensor<1024x1024xf32>, tensor<1024x1024xf32>) outs(%c : tensor<1024x1024xf32>) -> tensor<1024x1024xf32>
  return %d : tensor<1024x1024xf32>
}

func.func @padded_result(%a: tensor<1024x1024xf32>, %b: tensor<1024x1024xf32>) -> tensor<1027x1027xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1024x1024xf32>
  %c = linalg.fill ins(%zero : f32) outs(%empty : tensor<1024x1024xf32>) -> tensor<1024x1024xf32>
  %d = linalg.matmul ins(%a, %b : tensor<1024x1024xf32>, tensor<1024x1024xf32>) outs(%c : tensor<1024x1024xf32>) -> tensor<1024x1024xf32>
  %e = tensor.empty() : tensor<1024x1024xf32>
  %dt = linalg.transpose ins(%d : tensor<1024x1024xf32>) outs(%e : tensor<1024x1024xf32>) permutation = [1, 0]
  %padded = tensor.pad %dt low[1, 2] high[2, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<1024x1024xf32> to tensor<1027x1027xf32>
  return %padded : tensor<1027x1027xf32>
}

func.func @few_rows(%a: tensor<32x2048xf32>, %b: tensor<2048x2048xf32>) -> tensor<32x2048xf32> {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2048x2048xf32>
  %bt = linalg.transpose ins(%b : tensor<2048x2048xf32>) outs(%e : tensor<2048x2048xf32>) permutation = [1, 0]
  %empty = tensor.empty() : tensor<32x2048xf32>
  %c = linalg.fill ins(%zero : f32) outs(%empty : tensor<32x2048xf32>) -> tensor<32x2048xf32>
  %d = linalg.matmul ins(%a, %bt : tensor<32x2048xf32>, tensor<2048x2048xf32>) outs(%c : tensor<32x2048xf32>) -> tensor<32x2048xf32>
  return %d : tensor<32x2048xf32>
}

func.func @few_columns(%a: tensor<2048x2048xf32>, %b: tensor<2048x32xf32>) -> tensor<2048x32xf32> {
  %zero = arith.constant 0.0 : f32
  %e = tensor.empty() : tensor<2048x2048xf32>
  %at = linalg.transpose ins(%a : tensor<2048x2048xf32>) outs(%e : tensor<2048x2048xf32>) permutation = [1, 0]
  %empty = tensor.empty() : tensor<2048x32xf32>
  %c = linalg.fill ins(%zero : f32) outs(%empty : tensor<2048x32xf32>) -> tensor<2048x32xf32>
  %d = linalg.matmul ins(%at, %b : tensor<2048x2048xf32>, tensor<2048x32xf32>) outs(%c : tensor<2048x32xf32>) -> tensor<2048x32xf32>
  return %d : tensor<2048x32xf32>
}

func.func @short_sum(%a: tensor<4000x64xf32>, %b: tensor<64x4000xf32>) -> tensor<4000x4000xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<4000x4000xf32>
  %c = linalg.fill ins(%zero : f32) outs(%empty : tensor<4000x4000xf32>) -> tensor<4000x4000xf32>
  %d = linalg.matmul ins(%a, %b : tensor<4000x64xf32>, tensor<64x4000xf32>) outs(%c : tensor<4000x4000xf32>) -> tensor<4000x4000xf32>
  %e = tensor.empty() : tensor<4000x4000xf32>
  %dt = linalg.transpose ins(%d : tensor<4000x4000xf32>) outs(%e : tensor<4000x4000xf32>) permutation = [1, 0]
  return %dt : tensor<4000x4000xf32>
}
