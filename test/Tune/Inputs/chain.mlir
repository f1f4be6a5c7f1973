// Three matmuls, of which the first two are alike.
!square = tensor<16x16xf32>
!thin = tensor<16x8xf32>

func.func @chain(%a: !square, %b: !square, %c: !square, %d: !thin, %e: !thin) -> !thin {
  %x = linalg.matmul ins(%a, %b : !square, !square) outs(%c : !square) -> !square
  %y = linalg.matmul ins(%x, %a : !square, !square) outs(%b : !square) -> !square
  %z = linalg.matmul ins(%y, %d : !square, !thin) outs(%e : !thin) -> !thin
  return %z : !thin
}
