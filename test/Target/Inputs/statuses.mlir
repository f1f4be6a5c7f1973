func.func @matmul(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %m = tensor.dim %a, %c0 : tensor<?x?xf32>
  %n = tensor.dim %b, %c1 : tensor<?x?xf32>
  %zeros = tensor.splat %zero[%m, %n] : tensor<?x?xf32>
  %r = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%zeros : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// Computes 2 * a[i] by way of two temporaries, and asserts while both are live.
func.func @doubled(%a: tensor<?xi32>, %i: index) -> i32 {
  %zero = arith.constant 0 : i32
  %twice = arith.addi %a, %a : tensor<?xi32>
  %square = arith.muli %a, %twice : tensor<?xi32>
  %x = tensor.extract %square[%i] : tensor<?xi32>
  %isNonZero = arith.cmpi ne, %x, %zero : i32
  cf.assert %isNonZero, "the element is zero"
  %r = tensor.extract %twice[%i] : tensor<?xi32>
  return %r : i32
}
