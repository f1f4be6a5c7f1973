// Ops on tensors get a script, wherever they stand. Those on buffers are left to finish.

// RUN: rota apply %s | FileCheck %s
// RUN: %python -m against_numpy %s %t.so

// CHECK-LABEL: func @with_epilogue
// CHECK: vector.fma
// CHECK-NOT: linalg
// CHECK: arith.negf {{.*}} : vector
// NUMPY: lambda a, b, c: (-(a @ b + c), c)
func.func @with_epilogue(%a: tensor<9x5xf32>, %b: tensor<5x20xf32>, %c: tensor<9x20xf32>) -> (tensor<9x20xf32>, tensor<9x20xf32>) {
  %d = linalg.matmul ins(%a, %b : tensor<9x5xf32>, tensor<5x20xf32>) outs(%c : tensor<9x20xf32>) -> tensor<9x20xf32>
  %e = linalg.negf ins(%d : tensor<9x20xf32>) outs(%d : tensor<9x20xf32>) -> tensor<9x20xf32>
  return %e, %c : tensor<9x20xf32>, tensor<9x20xf32>
}

// CHECK-LABEL: func @in_a_loop
// CHECK: vector.fma
// NUMPY: lambda a: a + a @ a + (a + a @ a) @ (a + a @ a)
func.func @in_a_loop(%a: tensor<7x7xf32>) -> tensor<7x7xf32> {
  %result = affine.for %i = 0 to 2 iter_args(%x = %a) -> tensor<7x7xf32> {
    %y = linalg.matmul ins(%x, %x : tensor<7x7xf32>, tensor<7x7xf32>) outs(%x : tensor<7x7xf32>) -> tensor<7x7xf32>
    affine.yield %y : tensor<7x7xf32>
  }
  return %result : tensor<7x7xf32>
}

// CHECK-LABEL: func @all_filled
// CHECK: vector.fma
// NUMPY: lambda x: np.full((8, 8), 8 * x * x + x)
func.func @all_filled(%x: f32) -> tensor<8x8xf32> {
  %empty = tensor.empty() : tensor<8x8xf32>
  %a = linalg.fill ins(%x : f32) outs(%empty : tensor<8x8xf32>) -> tensor<8x8xf32>
  %b = linalg.matmul ins(%a, %a : tensor<8x8xf32>, tensor<8x8xf32>) outs(%a : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %b : tensor<8x8xf32>
}

// CHECK-LABEL: func @in_a_kernel
// CHECK: vector.fma
// NUMPY: lambda a: a + a @ a
func.func @in_a_kernel(%a: tensor<7x7xf32>) -> tensor<7x7xf32> {
  %result = rota.kernel(%a) : (tensor<7x7xf32>) -> tensor<7x7xf32> {
  ^bb0(%x: tensor<7x7xf32>):
    %y = linalg.matmul {rota.root} ins(%x, %x : tensor<7x7xf32>, tensor<7x7xf32>) outs(%x : tensor<7x7xf32>) -> tensor<7x7xf32>
    rota.yield %y : tensor<7x7xf32>
  }
  return %result : tensor<7x7xf32>
}

// CHECK-LABEL: func @on_buffers
// CHECK-NEXT: linalg.matmul
// NUMPY: lambda a, c: (a, c + a @ a)
func.func @on_buffers(%a: memref<4x4xf32>, %c: memref<4x4xf32>) {
  linalg.matmul ins(%a, %a : memref<4x4xf32>, memref<4x4xf32>) outs(%c : memref<4x4xf32>)
  return
}
