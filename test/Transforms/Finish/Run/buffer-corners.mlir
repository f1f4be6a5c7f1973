// RUN: %python -m check_each %s -s none
// RUN: %if cuda %{ %python -m check_each %s -s none -t sm_80 --device=sim %}

// On a GPU, each iteration's new tensor would be the same bytes of shared memory.
func.func @carried_into_a_block(%a: tensor<4xi32>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %k = %c0 to %c3 step %c1 iter_args(%x = %a) -> tensor<4xi32> {
    %n = scf.forall (%i) in (4) shared_outs(%o = %b) -> tensor<4xi32> {
      %own = tensor.extract_slice %o[%i] [1] [1] : tensor<4xi32> to tensor<1xi32>
      %old = tensor.extract_slice %x[%i] [1] [1] : tensor<4xi32> to tensor<1xi32>
      %t = linalg.add ins(%own, %old : tensor<1xi32>, tensor<1xi32>) outs(%own : tensor<1xi32>) -> tensor<1xi32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %t into %o[%i] [1] [1] : tensor<1xi32> into tensor<4xi32>
      }
    } {mapping = [#gpu.thread<x>]}
    scf.yield %n : tensor<4xi32>
  }
  return %r : tensor<4xi32>
}

// The two copies have no bound, so the serial loop stays on the host and allocates them.
func.func @carried_on_the_host(%a: tensor<?xi32>) -> (tensor<?xi32>, tensor<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %n = tensor.dim %a, %c0 : tensor<?xi32>
  %r:2 = scf.for %k = %c0 to %c3 step %c1 iter_args(%x = %a, %y = %a) -> (tensor<?xi32>, tensor<?xi32>) {
    %next:2 = scf.forall (%i) in (%n) shared_outs(%o = %x, %p = %y) -> (tensor<?xi32>, tensor<?xi32>) {
      %own = tensor.extract_slice %o[%i] [1] [1] : tensor<?xi32> to tensor<1xi32>
      %other = tensor.extract_slice %p[%i] [1] [1] : tensor<?xi32> to tensor<1xi32>
      %x0 = tensor.extract_slice %x[0] [1] [1] : tensor<?xi32> to tensor<1xi32>
      %y0 = tensor.extract_slice %y[0] [1] [1] : tensor<?xi32> to tensor<1xi32>
      %t = linalg.add ins(%own, %y0 : tensor<1xi32>, tensor<1xi32>) outs(%own : tensor<1xi32>) -> tensor<1xi32>
      %u = linalg.sub ins(%other, %x0 : tensor<1xi32>, tensor<1xi32>) outs(%other : tensor<1xi32>) -> tensor<1xi32>
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %t into %o[%i] [1] [1] : tensor<1xi32> into tensor<?xi32>
        tensor.parallel_insert_slice %u into %p[%i] [1] [1] : tensor<1xi32> into tensor<?xi32>
      }
    } {mapping = [#gpu.thread<x>]}
    scf.yield %next#0, %next#1 : tensor<?xi32>, tensor<?xi32>
  }
  return %r#0, %r#1 : tensor<?xi32>, tensor<?xi32>
}

// Canonicalization rebuilds %t, which is freed by hand.
func.func @tracked_beside_local(%a: memref<8xi32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %k = %c0 to %c3 step %c1 iter_args(%x = %a) -> memref<8xi32> {
    %size = affine.min affine_map<(k) -> (5, 6 - k)>(%k)
    %part = memref.subview %x[0] [%size] [1] : memref<8xi32> to memref<?xi32, strided<[1]>>
    %t = memref.alloc(%size) : memref<?xi32>
    memref.copy %part, %t : memref<?xi32, strided<[1]>> to memref<?xi32>
    linalg.add ins(%t, %t : memref<?xi32>, memref<?xi32>) outs(%part : memref<?xi32, strided<[1]>>)
    %next = memref.alloc() : memref<8xi32>
    memref.copy %x, %next : memref<8xi32> to memref<8xi32>
    scf.yield %next : memref<8xi32>
  }
  memref.copy %r, %a : memref<8xi32> to memref<8xi32>
  return
}

// Strides cannot tell which unit dimension is dropped.
func.func @strided_and_reduced(%a: tensor<8x4x8xi32>, %i: index) -> tensor<8x4x8xi32> {
  %s = tensor.extract_slice %a[%i, %i, %i] [3, 1, 1] [2, 1, 1] : tensor<8x4x8xi32> to tensor<3x1xi32>
  %t = tensor.extract_slice %a[%i, %i, %i] [1, 1, 1] [2, 1, 1] : tensor<8x4x8xi32> to tensor<1x1xi32>
  %u = tensor.insert_slice %t into %s[0, 0] [1, 1] [1, 1] : tensor<1x1xi32> into tensor<3x1xi32>
  %v = tensor.insert_slice %u into %a[0, %i, 1] [3, 1, 1] [2, 1, 1] : tensor<3x1xi32> into tensor<8x4x8xi32>
  return %v : tensor<8x4x8xi32>
}

// Both unit dimensions have a stride of 1, and a subview would drop the first.
func.func @equal_strides(%a: tensor<2x1x1xi32>, %i: index) -> tensor<2x1x1xi32> {
  %n = affine.min affine_map<(i) -> (1, i + 1)>(%i)
  %s = tensor.extract_slice %a[1, 0, 0] [1, %n, 1] [1, 1, 1] : tensor<2x1x1xi32> to tensor<1x?xi32>
  %t = linalg.add ins(%s, %s : tensor<1x?xi32>, tensor<1x?xi32>) outs(%s : tensor<1x?xi32>) -> tensor<1x?xi32>
  %u = tensor.insert_slice %t into %a[0, 0, 0] [1, %n, 1] [1, 1, 1] : tensor<1x?xi32> into tensor<2x1x1xi32>
  return %u : tensor<2x1x1xi32>
}

// The callee's shared memory gets a location inside a call.
func.func @inlined(%a: tensor<4xi32>) -> tensor<4xi32> {
  %0 = func.call @first_everywhere(%a) : (tensor<4xi32>) -> tensor<4xi32>
  return %0 : tensor<4xi32>
}

func.func private @first_everywhere(%a: tensor<4xi32>) -> tensor<4xi32> {
  %0 = scf.forall (%block) in (1) shared_outs(%d = %a) -> tensor<4xi32> {
    %empty = tensor.empty() : tensor<4xi32>
    %twice = linalg.add ins(%a, %a : tensor<4xi32>, tensor<4xi32>) outs(%empty : tensor<4xi32>) -> tensor<4xi32>
    %first = tensor.extract %twice[%block] : tensor<4xi32>
    %all = linalg.fill ins(%first : i32) outs(%d : tensor<4xi32>) -> tensor<4xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %all into %d[0] [4] [1] : tensor<4xi32> into tensor<4xi32>
    }
  } {mapping = [#gpu.block<x>]}
  return %0 : tensor<4xi32>
}

func.func @only_padding(%a: tensor<5x0xi32>, %value: i32) -> tensor<5x2xi32> {
  %0 = tensor.pad %a low[0, 2] high[0, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : i32
  } : tensor<5x0xi32> to tensor<5x2xi32>
  return %0 : tensor<5x2xi32>
}
