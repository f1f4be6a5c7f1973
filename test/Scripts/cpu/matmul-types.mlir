// RUN: %python -m against_numpy %s %t.so -s cpu/matmul

// NUMPY: lambda a, b: a @ b
func.func @f64(%a: tensor<19x23xf64>, %b: tensor<23x21xf64>) -> tensor<19x21xf64> {
  %start = arith.constant 0.0 : f64
  %empty = tensor.empty() : tensor<19x21xf64>
  %c = linalg.fill ins(%start : f64) outs(%empty : tensor<19x21xf64>) -> tensor<19x21xf64>
  %d = linalg.matmul ins(%a, %b : tensor<19x23xf64>, tensor<23x21xf64>) outs(%c : tensor<19x21xf64>) -> tensor<19x21xf64>
  return %d : tensor<19x21xf64>
}

// NUMPY: lambda a, b: a.astype("f4") @ b.astype("f4")
func.func @f16_to_f32(%a: tensor<19x23xf16>, %b: tensor<23x21xf16>) -> tensor<19x21xf32> {
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<19x21xf32>
  %c = linalg.fill ins(%start : f32) outs(%empty : tensor<19x21xf32>) -> tensor<19x21xf32>
  %d = linalg.matmul ins(%a, %b : tensor<19x23xf16>, tensor<23x21xf16>) outs(%c : tensor<19x21xf32>) -> tensor<19x21xf32>
  return %d : tensor<19x21xf32>
}

// NUMPY: lambda a, b: a @ b
func.func @bf16_to_f32(%a: tensor<19x23xbf16>, %b: tensor<23x21xbf16>) -> tensor<19x21xf32> {
  %start = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<19x21xf32>
  %c = linalg.fill ins(%start : f32) outs(%empty : tensor<19x21xf32>) -> tensor<19x21xf32>
  %d = linalg.matmul ins(%a, %b : tensor<19x23xbf16>, tensor<23x21xbf16>) outs(%c : tensor<19x21xf32>) -> tensor<19x21xf32>
  return %d : tensor<19x21xf32>
}

// NUMPY: lambda a, b: a @ b
func.func @f16(%a: tensor<19x2xf16>, %b: tensor<2x37xf16>) -> tensor<19x37xf16> {
  %start = arith.constant 0.0 : f16
  %empty = tensor.empty() : tensor<19x37xf16>
  %c = linalg.fill ins(%start : f16) outs(%empty : tensor<19x37xf16>) -> tensor<19x37xf16>
  %d = linalg.matmul ins(%a, %b : tensor<19x2xf16>, tensor<2x37xf16>) outs(%c : tensor<19x37xf16>) -> tensor<19x37xf16>
  return %d : tensor<19x37xf16>
}

// NUMPY: lambda a, b: a.astype("i4") @ b.astype("i4") + 7
func.func @i8_to_i32(%a: tensor<19x23xi8>, %b: tensor<23x21xi8>) -> tensor<19x21xi32> {
  %start = arith.constant 7 : i32
  %empty = tensor.empty() : tensor<19x21xi32>
  %c = linalg.fill ins(%start : i32) outs(%empty : tensor<19x21xi32>) -> tensor<19x21xi32>
  %d = linalg.matmul ins(%a, %b : tensor<19x23xi8>, tensor<23x21xi8>) outs(%c : tensor<19x21xi32>) -> tensor<19x21xi32>
  return %d : tensor<19x21xi32>
}

// NUMPY: lambda a, b: a.view("u1").astype("i4") @ b.view("u1").astype("i4")
func.func @unsigned(%a: tensor<19x23xi8>, %b: tensor<23x21xi8>) -> tensor<19x21xi32> {
  %start = arith.constant 0 : i32
  %empty = tensor.empty() : tensor<19x21xi32>
  %c = linalg.fill ins(%start : i32) outs(%empty : tensor<19x21xi32>) -> tensor<19x21xi32>
  %d = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %b : tensor<19x23xi8>, tensor<23x21xi8>) outs(%c : tensor<19x21xi32>) -> tensor<19x21xi32>
  return %d : tensor<19x21xi32>
}

// NUMPY: lambda a, b: a @ b
func.func @i64(%a: tensor<19x23xi64>, %b: tensor<23x21xi64>) -> tensor<19x21xi64> {
  %start = arith.constant 0 : i64
  %empty = tensor.empty() : tensor<19x21xi64>
  %c = linalg.fill ins(%start : i64) outs(%empty : tensor<19x21xi64>) -> tensor<19x21xi64>
  %d = linalg.matmul ins(%a, %b : tensor<19x23xi64>, tensor<23x21xi64>) outs(%c : tensor<19x21xi64>) -> tensor<19x21xi64>
  return %d : tensor<19x21xi64>
}
