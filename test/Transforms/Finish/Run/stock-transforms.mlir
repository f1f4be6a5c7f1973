// What the stock transform ops leave behind runs, with no cleanup.
//
// DEFINE: %{run} = %python -m against_numpy %s %t.so -s %S/Inputs/stock-transforms.mlir --entry-point
// RUN: %{run} pad
// RUN: %{run} pack
// RUN: %{run} promote
// RUN: %{run} fuse_into_forall
// RUN: %{run} tile_reduction
// RUN: %{run} tile_reduction_in_parallel
// RUN: %{run} vectorize
// RUN: %{run} vectorize_to_contraction
// RUN: %{run} lower_vectors_through_memory
// RUN: %{run} split_transfers

// NUMPY: lambda a, b, c: abs(c + a @ b)
func.func @static(%a: tensor<5x7xf32>, %b: tensor<7x6xf32>, %c: tensor<5x6xf32>) -> tensor<5x6xf32> {
  %p = linalg.matmul ins(%a, %b : tensor<5x7xf32>, tensor<7x6xf32>) outs(%c : tensor<5x6xf32>) -> tensor<5x6xf32>
  %r = linalg.abs ins(%p : tensor<5x6xf32>) outs(%c : tensor<5x6xf32>) -> tensor<5x6xf32>
  return %r : tensor<5x6xf32>
}

// NUMPY: lambda a, b, c: abs(c + a @ b)
// SHAPES: (5, 9), (9, 6), (5, 6)
// SHAPES: (1, 1), (1, 1), (1, 1)
// SHAPES: (3, 0), (0, 2), (3, 2)
func.func @dynamic(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %p = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  %r = linalg.abs ins(%p : tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}
