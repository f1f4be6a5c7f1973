// Folding moves reads to later, and work to other places. Here that would go wrong, or cost more.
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

// A gather would copy all of the tensor in each iteration, and a scatter of the slice would visit all of %b.
// CHECK-LABEL: func @rows_in_a_loop
// CHECK: scf.for {{.*}} iter_args(%[[X:[^ ]*]] =
// CHECK: %[[FIRST:.*]] = rota.scatter ins(%{{.*}} : tensor<8xf32>) outs(%[[X]] :
// CHECK: rota.scatter ins(%{{.*}} : tensor<8xf32>) outs(%[[FIRST]] :
func.func @rows_in_a_loop(%a: tensor<8x8xf32>, %b: tensor<8x8xf32>) -> tensor<8x8xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%x = %a) -> tensor<8x8xf32> {
    %j = arith.addi %i, %c4 : index
    %row = tensor.extract_slice %b[%i, 0] [1, 8] [1, 1] : tensor<8x8xf32> to tensor<8xf32>
    %u = tensor.insert_slice %row into %x[0, %i] [8, 1] [1, 1] : tensor<8xf32> into tensor<8x8xf32>
    %v = tensor.insert_slice %row into %u[%j, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<8x8xf32>
    scf.yield %v : tensor<8x8xf32>
  }
  return %r : tensor<8x8xf32>
}

// A buffer that the payload names is written directly.
// CHECK-LABEL: func @stored
// CHECK-SAME: %[[M:[^:]*]]: memref<7x5xf32>, %[[N:[^:]*]]: memref<7x5xf32>
// CHECK: rota.gather {{.*}} outs(%[[M]] :
// CHECK: %[[INIT:.*]] = bufferization.to_tensor %[[N]]
// CHECK: rota.gather {{.*}} outs(%[[INIT]] :
func.func @stored(%m: memref<7x5xf32>, %n: memref<7x5xf32>, %a: tensor<5x7xf32>) {
  %empty = tensor.empty() : tensor<7x5xf32>
  %first = linalg.transpose ins(%a : tensor<5x7xf32>) outs(%empty : tensor<7x5xf32>) permutation = [1, 0]
  bufferization.materialize_in_destination %first in restrict writable %m : (tensor<7x5xf32>, memref<7x5xf32>) -> ()
  %init = bufferization.to_tensor %n restrict writable : memref<7x5xf32> to tensor<7x5xf32>
  %second = linalg.transpose ins(%a : tensor<5x7xf32>) outs(%init : tensor<7x5xf32>) permutation = [1, 0]
  bufferization.materialize_in_destination %second in writable %n : (tensor<7x5xf32>, memref<7x5xf32>) -> ()
  return
}

// CHECK-LABEL: func @collapse_of_nothing
// CHECK: tensor.empty
func.func @collapse_of_nothing(%a: tensor<?x0x?xi8>) -> tensor<?x?xi8> {
  %flat = tensor.collapse_shape %a [[0, 1], [2]] : tensor<?x0x?xi8> into tensor<?x?xi8>
  return %flat : tensor<?x?xi8>
}

// The scatter overwrites what its producer reads.
// CHECK-LABEL: func @transposed_in_place
// CHECK: rota.gather
// CHECK: rota.scatter
func.func @transposed_in_place(%m: memref<37x37xf32>) {
  %a = bufferization.to_tensor %m restrict : memref<37x37xf32> to tensor<37x37xf32>
  %empty = tensor.empty() : tensor<37x37xf32>
  %t = linalg.transpose ins(%a : tensor<37x37xf32>) outs(%empty : tensor<37x37xf32>) permutation = [1, 0]
  rota.scatter ins(%t : tensor<37x37xf32>) outs(%m : memref<37x37xf32>) {
  ^bb0(%i: index, %j: index):
    rota.choose dest[%i, %j]
  }
  return
}
