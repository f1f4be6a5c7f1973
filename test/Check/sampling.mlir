// A sample takes in the edges, and the report says that it is a sample.

// DEFINE: %{spoiling} = sed %s -e s/PLACE/
// DEFINE: %{check} = %{check-instead} - --shape 300x8,8x200
// RUN: %{spoiling}150,100/ | %{check} --sample=always | FileCheck %s
// CHECK:      ok: @f matches the unscheduled payload in a sample of {{[0-9]+}} of its 60000 output elements
// CHECK-NEXT: the sample includes the edges

// RUN: %{spoiling}299,77/ | not %{check} --sample=always 2>&1 | FileCheck %s --check-prefix=WRONG -DPLACE='299, 77'
// RUN: %{spoiling}123,199/ | not %{check} --sample=always 2>&1 | FileCheck %s --check-prefix=WRONG -DPLACE='123, 199'
// RUN: %{spoiling}123,0/ | not %{check} --sample=always 2>&1 | FileCheck %s --check-prefix=WRONG -DPLACE='123, 0'

// A cheap reference is never sampled unasked.
// RUN: %{spoiling}150,100/ | not %{check} 2>&1 | FileCheck %s --check-prefix=WRONG -DPLACE='150, 100'
// WRONG:      error: mismatch: {{.*}}1 of 60000 elements
// WRONG-NEXT: {{\[}}[[PLACE]]]: got 1000, expected

!matrix = tensor<?x?xf32>

func.func @f(%a: !matrix, %b: !matrix) -> !matrix {
  %product = call @multiply(%a, %b) : (!matrix, !matrix) -> !matrix
  return %product : !matrix
}

func.func private @instead(%a: !matrix, %b: !matrix) -> !matrix {
  %product = call @multiply(%a, %b) : (!matrix, !matrix) -> !matrix
  %wrong = arith.constant dense<1000.0> : tensor<1x1xf32>
  %spoiled = tensor.insert_slice %wrong into %product[PLACE] [1, 1] [1, 1] : tensor<1x1xf32> into !matrix
  return %spoiled : !matrix
}

func.func private @multiply(%a: !matrix, %b: !matrix) -> !matrix {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0.0 : f32
  %m = tensor.dim %a, %c0 : !matrix
  %n = tensor.dim %b, %c1 : !matrix
  %empty = tensor.empty(%m, %n) : !matrix
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : !matrix) -> !matrix
  %product = linalg.matmul ins(%a, %b : !matrix, !matrix) outs(%zeros : !matrix) -> !matrix
  return %product : !matrix
}
