// RUN: %python -m against_numpy %s %t.so -s cpu/matmul

#mk = affine_map<(m, n, k) -> (m, k)>
#km = affine_map<(m, n, k) -> (k, m)>
#kn = affine_map<(m, n, k) -> (k, n)>
#nk = affine_map<(m, n, k) -> (n, k)>
#mn = affine_map<(m, n, k) -> (m, n)>
#k = affine_map<(m, n, k) -> (k)>

// NUMPY: lambda a, b: a.T @ b
func.func @transposed_a(%a: tensor<23x19xf32>, %b: tensor<23x21xf32>) -> tensor<19x21xf32> {
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<19x21xf32>
  %c = linalg.fill ins(%start : f32) outs(%empty : tensor<19x21xf32>) -> tensor<19x21xf32>
  %d = linalg.matmul indexing_maps = [#km, #kn, #mn]
      ins(%a, %b : tensor<23x19xf32>, tensor<23x21xf32>) outs(%c : tensor<19x21xf32>) -> tensor<19x21xf32>
  return %d : tensor<19x21xf32>
}

// NUMPY: lambda a, b: a @ b.T
func.func @transposed_b(%a: tensor<19x23xf32>, %b: tensor<21x23xf32>) -> tensor<19x21xf32> {
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<19x21xf32>
  %c = linalg.fill ins(%start : f32) outs(%empty : tensor<19x21xf32>) -> tensor<19x21xf32>
  %d = linalg.matmul indexing_maps = [#mk, #nk, #mn]
      ins(%a, %b : tensor<19x23xf32>, tensor<21x23xf32>) outs(%c : tensor<19x21xf32>) -> tensor<19x21xf32>
  return %d : tensor<19x21xf32>
}

// NUMPY: lambda a, b: a @ b
func.func @one_element(%a: tensor<1x1xf32>, %b: tensor<1x1xf32>) -> tensor<1x1xf32> {
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x1xf32>
  %c = linalg.fill ins(%start : f32) outs(%empty : tensor<1x1xf32>) -> tensor<1x1xf32>
  %d = linalg.matmul ins(%a, %b : tensor<1x1xf32>, tensor<1x1xf32>) outs(%c : tensor<1x1xf32>) -> tensor<1x1xf32>
  return %d : tensor<1x1xf32>
}

// NUMPY: lambda a, b: a @ b
func.func @one_row(%a: tensor<1x40xf32>, %b: tensor<40x50xf32>) -> tensor<1x50xf32> {
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<1x50xf32>
  %c = linalg.fill ins(%start : f32) outs(%empty : tensor<1x50xf32>) -> tensor<1x50xf32>
  %d = linalg.matmul ins(%a, %b : tensor<1x40xf32>, tensor<40x50xf32>) outs(%c : tensor<1x50xf32>) -> tensor<1x50xf32>
  return %d : tensor<1x50xf32>
}

// NUMPY: lambda a, b: a @ b
func.func @one_column(%a: tensor<50x40xf32>, %b: tensor<40x1xf32>) -> tensor<50x1xf32> {
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<50x1xf32>
  %c = linalg.fill ins(%start : f32) outs(%empty : tensor<50x1xf32>) -> tensor<50x1xf32>
  %d = linalg.matmul ins(%a, %b : tensor<50x40xf32>, tensor<40x1xf32>) outs(%c : tensor<50x1xf32>) -> tensor<50x1xf32>
  return %d : tensor<50x1xf32>
}

// NUMPY: lambda a, b: a @ b + 2.5
func.func @no_depth(%a: tensor<7x0xf32>, %b: tensor<0x9xf32>) -> tensor<7x9xf32> {
  %start = arith.constant 2.5 : f32
  %empty = tensor.empty() : tensor<7x9xf32>
  %c = linalg.fill ins(%start : f32) outs(%empty : tensor<7x9xf32>) -> tensor<7x9xf32>
  %d = linalg.matmul ins(%a, %b : tensor<7x0xf32>, tensor<0x9xf32>) outs(%c : tensor<7x9xf32>) -> tensor<7x9xf32>
  return %d : tensor<7x9xf32>
}

// NUMPY: lambda a, b: a @ b
func.func @no_rows(%a: tensor<0x5xf32>, %b: tensor<5x9xf32>) -> tensor<0x9xf32> {
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<0x9xf32>
  %c = linalg.fill ins(%start : f32) outs(%empty : tensor<0x9xf32>) -> tensor<0x9xf32>
  %d = linalg.matmul ins(%a, %b : tensor<0x5xf32>, tensor<5x9xf32>) outs(%c : tensor<0x9xf32>) -> tensor<0x9xf32>
  return %d : tensor<0x9xf32>
}
