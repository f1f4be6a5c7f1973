// A schedule may stop at any stage, and in any calling convention.
//
// DEFINE: %{run} = %python -m against_numpy %s %t.so -s %S/Inputs/stages.mlir --entry-point
// RUN: %{run} bufferize_bodies
// RUN: %{run} bufferize_one_op
// RUN: %{run} bufferize_boundaries
// RUN: %{run} bufferize_with_layouts
// RUN: %{run} bufferize_to_out_params
// RUN: %{run} bufferize_with_rota
// RUN: %{run} deallocate
// RUN: %{run} lower_to_affine
// RUN: %{run} lower_to_parallel_loops
// RUN: %{run} lower_to_openmp
// RUN: %{run} lower_to_branches
// RUN: %{run} lower_functions_only
// RUN: %{run} lower_to_llvm
// RUN: %{run} lower_with_c_wrappers
// RUN: %python -m against_numpy %s %t.so -s finish

// The destination is an argument, which must survive.
// NUMPY: lambda a, b, c: c + np.exp(a) @ b
// SHAPES: (5, 7), (7, 3), (5, 3)
// STATUS 1 FOR SHAPES: (5, 7), (6, 3), (5, 3)
func.func @matmul(%a: tensor<?x?xf32>, %b: tensor<?x3xf32>, %c: tensor<?x3xf32>) -> tensor<?x3xf32> {
  %e = linalg.exp ins(%a : tensor<?x?xf32>) outs(%a : tensor<?x?xf32>) -> tensor<?x?xf32>
  %r = linalg.matmul ins(%e, %b : tensor<?x?xf32>, tensor<?x3xf32>) outs(%c : tensor<?x3xf32>) -> tensor<?x3xf32>
  return %r : tensor<?x3xf32>
}

// NUMPY: lambda a, x, m: (a, a[::2, 1:], x + a[1, 1], np.array([1, 2]), np.full(2, x))
func.func @several_results(%a: tensor<4x3xi16>, %x: i16, %m: memref<2xi16>) -> (tensor<4x3xi16>, tensor<2x2xi16>, i16, tensor<2xi64>) {
  %c1 = arith.constant 1 : index
  %pair = arith.constant dense<[1, 2]> : tensor<2xi64>
  %slice = tensor.extract_slice %a[0, 1] [2, 2] [2, 1] : tensor<4x3xi16> to tensor<2x2xi16>
  %y = tensor.extract %a[%c1, %c1] : tensor<4x3xi16>
  %sum = arith.addi %x, %y : i16
  linalg.fill ins(%x : i16) outs(%m : memref<2xi16>)
  return %a, %slice, %sum, %pair : tensor<4x3xi16>, tensor<2x2xi16>, i16, tensor<2xi64>
}

// NUMPY: lambda a, n: a * 2 ** n
// INPUTS: rand(4), 3
// INPUTS: rand(4), 0
// STATUS 2 FOR INPUTS: rand(4), -1
func.func @loop(%a: tensor<4xf64>, %n: index) -> tensor<4xf64> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %valid = arith.cmpi sge, %n, %c0 : index
  cf.assert %valid, "the count is negative"
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a) -> tensor<4xf64> {
    %twice = linalg.add ins(%x, %x : tensor<4xf64>, tensor<4xf64>) outs(%x : tensor<4xf64>) -> tensor<4xf64>
    scf.yield %twice : tensor<4xf64>
  }
  return %r : tensor<4xf64>
}
