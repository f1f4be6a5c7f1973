!a = tensor<128x128xf32>
!b = tensor<128x128xf32>
func.func @matmul(%a: !a, %b: !b) -> !a {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : !a
  %start = linalg.fill ins(%zero : f32) outs(%empty : !a) -> !a
  %c = linalg.matmul ins(%a, %b : !a, !b) outs(%start : !a) -> !a
  return %c : !a
}
