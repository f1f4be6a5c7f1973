// Without -o, the results and then the memref arguments are printed in brief.
// RUN: rota run %s --function outputs | FileCheck %s
// CHECK:      result0: 20xi32 = [0, 1, 2, 3, ..., 16, 17, 18, 19]
// CHECK-NEXT: result1: f32 = 2.5
// CHECK-NEXT: buffer: 2xf32 = [2.5, 2.5]
func.func @outputs(%buffer: memref<2xf32>) -> (tensor<20xi32>, f32) {
  %value = arith.constant 2.5 : f32
  linalg.fill ins(%value : f32) outs(%buffer : memref<2xf32>)
  %counted = tensor.generate {
  ^bb0(%i: index):
    %element = arith.index_cast %i : index to i32
    tensor.yield %element : i32
  } : tensor<20xi32>
  return %counted, %value : tensor<20xi32>, f32
}

// The seed alone decides the random inputs.
// RUN: rota run %{add} --shape 5x3 -o %t.first
// RUN: rota run %{add} --shape 5x3 --seed 0 -o - | cmp - %t.first
// RUN: rota run %{add} --shape 5x3 --seed 1 -o %t.other
// RUN: not cmp %t.first %t.other

// Shapes go by position, by name or by index. Sizes that follow need no shape.
// DEFINE: %{run} = rota run %s --function product
// RUN: %{run} --shape 2x7,7x5 2>&1 | FileCheck %s --check-prefix=SHAPE --implicit-check-not=note
// RUN: %{run} --shape b=7x5 --shape 0=2x7 2>&1 | FileCheck %s --check-prefix=SHAPE --implicit-check-not=note
// SHAPE: result0: 2x5xf32

// Sizes that nobody gave are chosen to fit, and shown.
// RUN: %{run} --shape b=7x5 2>&1 | FileCheck %s --check-prefix=CHOSEN
// CHOSEN: rota: note: using --shape a=[[ROWS:[0-9]+]]x7,b=7x5,c=[[ROWS]]x5
// CHOSEN: result0: [[ROWS]]x5xf32
!matrix = tensor<?x?xf32>
func.func @product(%a: !matrix, %b: !matrix, %c: !matrix) -> !matrix {
  %product = linalg.matmul ins(%a, %b : !matrix, !matrix) outs(%c : !matrix) -> !matrix
  return %product : !matrix
}
