!matrix = tensor<2048x2048xf32>

func.func @transpose(%a: !matrix) -> !matrix {
  %empty = tensor.empty() : !matrix
  %b = linalg.transpose ins(%a : !matrix) outs(%empty : !matrix) permutation = [1, 0]
  return %b : !matrix
}
