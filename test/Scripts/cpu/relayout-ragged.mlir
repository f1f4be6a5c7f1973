// Periods that do not fill their loop still give vectors, with no division for each element.
// RUN: rota apply %s -t x86-64-v3 -D stream_above=0 | FileCheck %s --implicit-check-not='vector<1xf32>'
// RUN: rota check %s -D stream_above=0

// CHECK: rota.stream %
// CHECK: rota.stream %
func.func @ragged(%a: tensor<3x3x16x16xf32>, %b: tensor<9x50xf32>) -> (tensor<40x37xf32>, tensor<401xf32>) {
  %empty = tensor.empty() : tensor<40x37xf32>
  %unpacked = linalg.unpack %a inner_dims_pos = [0, 1] inner_tiles = [16, 16] into %empty : tensor<3x3x16x16xf32> -> tensor<40x37xf32>
  %rows = tensor.extract_slice %b[0, 1] [9, 48] [1, 1] : tensor<9x50xf32> to tensor<9x48xf32>
  %flat = tensor.collapse_shape %rows [[0, 1]] : tensor<9x48xf32> into tensor<432xf32>
  %part = tensor.extract_slice %flat[7] [401] [1] : tensor<432xf32> to tensor<401xf32>
  return %unpacked, %part : tensor<40x37xf32>, tensor<401xf32>
}
