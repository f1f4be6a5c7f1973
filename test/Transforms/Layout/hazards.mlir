// Folding moves reads to later, and computes where the payload did not. Here either would go wrong.
// RUN: rota apply %s -s combine-layouts | FileCheck %s
// RUN: %python -m check_each %s

// A copy is all that keeps the old elements.
// CHECK-LABEL: func @swap
// CHECK: rota.gather
// CHECK: memref.copy
func.func @swap(%m: memref<5x7xf32>, %n: memref<5x7xf32>) {
  %a = bufferization.to_tensor %m restrict : memref<5x7xf32> to tensor<5x7xf32>
  %empty = tensor.empty() : tensor<5x7xf32>
  %old = linalg.copy ins(%a : tensor<5x7xf32>) outs(%empty : tensor<5x7xf32>) -> tensor<5x7xf32>
  memref.copy %n, %m : memref<5x7xf32> to memref<5x7xf32>
  bufferization.materialize_in_destination %old in writable %n : (tensor<5x7xf32>, memref<5x7xf32>) -> ()
  return
}

// CHECK-LABEL: func @written_before_the_matmul
// CHECK: rota.gather
// CHECK: linalg.fill
func.func @written_before_the_matmul(%m: memref<4x6xf32>, %b: tensor<4x8xf32>, %c: tensor<6x8xf32>) -> tensor<6x8xf32> {
  %two = arith.constant 2.0 : f32
  %a = bufferization.to_tensor %m restrict : memref<4x6xf32> to tensor<4x6xf32>
  %empty = tensor.empty() : tensor<6x4xf32>
  %t = linalg.transpose ins(%a : tensor<4x6xf32>) outs(%empty : tensor<6x4xf32>) permutation = [1, 0]
  linalg.fill ins(%two : f32) outs(%m : memref<4x6xf32>)
  %r = linalg.matmul ins(%t, %b : tensor<6x4xf32>, tensor<4x8xf32>) outs(%c : tensor<6x8xf32>) -> tensor<6x8xf32>
  return %r : tensor<6x8xf32>
}

// The tensor may have no element to read.
// CHECK-LABEL: func @padding_is_read
// CHECK: tensor.pad
// CHECK-NEXT: ^bb0
// CHECK-NEXT: tensor.extract
func.func @padding_is_read(%a: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = tensor.dim %a, %c0 : tensor<?xf32>
  %low = arith.minsi %size, %c1 : index
  %padded = tensor.pad %a low[%low] high[0] {
  ^bb0(%i: index):
    %first = tensor.extract %a[%c0] : tensor<?xf32>
    tensor.yield %first : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %padded : tensor<?xf32>
}

// The lanes of the padding have no divisor.
// CHECK-LABEL: func @remainder_under_padding
// CHECK: arith.remsi
// CHECK: rota.scatter
func.func @remainder_under_padding(%a: tensor<21xi32>, %b: tensor<21xi32>) -> tensor<32xi32> {
  %three = arith.constant 3 : i32
  %rest = linalg.map { arith.remsi } ins(%a, %b : tensor<21xi32>, tensor<21xi32>) outs(%a : tensor<21xi32>)
  %padded = tensor.pad %rest low[1] high[10] {
  ^bb0(%i: index):
    tensor.yield %three : i32
  } : tensor<21xi32> to tensor<32xi32>
  return %padded : tensor<32xi32>
}
