// RUN: %python -m against_numpy %s %t.so -s none

// NUMPY: lambda a: (a.sum(), a.prod(), np.bitwise_and.reduce(a, None), np.bitwise_or.reduce(a, None), a)
func.func @affine_parallel(%a: memref<3x4xi32>) -> (i32, i32, i32, i32) {
  %r:4 = affine.parallel (%i, %j) = (0, 0) to (3, 4) reduce ("addi", "muli", "andi", "ori") -> (i32, i32, i32, i32) {
    affine.prefetch %a[%i, %j + 1], read, locality<3>, data : memref<3x4xi32>
    %x = affine.load %a[%i, %j] : memref<3x4xi32>
    affine.yield %x, %x, %x, %x : i32, i32, i32, i32
  }
  return %r#0, %r#1, %r#2, %r#3 : i32, i32, i32, i32
}

// NUMPY: lambda a, p: (np.vstack([a[2:], a[2:]]), np.tile(p[8:], 2))
func.func @affine_vectors(%a: memref<4x3xf32>, %p: memref<16xi1>) {
  %v = affine.vector_load %a[2, 0] : memref<4x3xf32>, vector<2x3xf32>
  affine.vector_store %v, %a[0, 0] : memref<4x3xf32>, vector<2x3xf32>
  %q = affine.vector_load %p[8] : memref<16xi1>, vector<8xi1>
  affine.vector_store %q, %p[0] : memref<16xi1>, vector<8xi1>
  return
}

// NUMPY: lambda x, n: (x // (3 * n), x // 3 % n, x % 3, x, max(-x // 4, -(x % 5)), min(-(-x // 4), n))
// INPUTS: 47, 5
func.func @affine_indices(%x: index, %n: index) -> (index, index, index, index, index, index) {
  %d:3 = affine.delinearize_index %x into (%n, 3) : index, index, index
  %l = affine.linearize_index [%d#0, %d#1, %d#2] by (%n, 3) : index
  %max = affine.max affine_map<(x) -> (-x floordiv 4, -(x mod 5))>(%x)
  %min = affine.min affine_map<(x)[n] -> (x ceildiv 4, n)>(%x)[%n]
  return %d#0, %d#1, %d#2, %l, %max, %min : index, index, index, index, index, index
}

// NUMPY: lambda a, b: (a, a * 2)
func.func @linalg_in_affine(%a: memref<3x4xf32>, %b: memref<3x4xf32>) {
  affine.for %i = 0 to 3 {
    %x = memref.subview %a[%i, 0] [1, 4] [1, 1] : memref<3x4xf32> to memref<4xf32, strided<[1], offset: ?>>
    %y = memref.subview %b[%i, 0] [1, 4] [1, 1] : memref<3x4xf32> to memref<4xf32, strided<[1], offset: ?>>
    %t = memref.alloca() : memref<4xf32>
    linalg.add ins(%x, %x : memref<4xf32, strided<[1], offset: ?>>, memref<4xf32, strided<[1], offset: ?>>) outs(%t : memref<4xf32>)
    memref.copy %t, %y : memref<4xf32> to memref<4xf32, strided<[1], offset: ?>>
  }
  return
}

// NUMPY: lambda a: a.sum()
// SHAPES: (7,)
func.func @affine_bound_from_tensor(%a: tensor<?xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %b = arith.negf %a : tensor<?xf32>
  %n = tensor.dim %b, %c0 : tensor<?xf32>
  %r = affine.for %i = 0 to %n iter_args(%s = %zero) -> f32 {
    %x = tensor.extract %b[%i] : tensor<?xf32>
    %t = arith.subf %s, %x : f32
    affine.yield %t : f32
  }
  return %r : f32
}

func.func private @double(%a: memref<?xf32>, %l: index, %u: index) {
  affine.for %i = %l to %u {
    %x = affine.load %a[%i] : memref<?xf32>
    %y = arith.addf %x, %x : f32
    affine.store %y, %a[%i] : memref<?xf32>
  }
  return
}

// NUMPY: lambda a: a * 2
// SHAPES: (7,)
func.func @affine_calls(%a: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  scf.for %i = %c0 to %n step %c1 {
    %j = arith.addi %i, %c1 : index
    func.call @double(%a, %i, %j) : (memref<?xf32>, index, index) -> ()
  }
  return
}
