func.func @tiles(%x: tensor<4000x4000xf32>) -> tensor<128x128x32x32xf32> {
  %zero = arith.constant 0.0 : f32
  %padded = tensor.pad %x low[0, 0] high[96, 96] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<4000x4000xf32> to tensor<4096x4096xf32>
  %split = tensor.expand_shape %padded [[0, 1], [2, 3]] output_shape [128, 32, 128, 32]
      : tensor<4096x4096xf32> into tensor<128x32x128x32xf32>
  %empty = tensor.empty() : tensor<128x128x32x32xf32>
  %tiles = linalg.transpose ins(%split : tensor<128x32x128x32xf32>)
      outs(%empty : tensor<128x128x32x32xf32>) permutation = [0, 2, 1, 3]
  return %tiles : tensor<128x128x32x32xf32>
}
