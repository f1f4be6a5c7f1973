// RUN: %python -m against_numpy %s %t.so -s none

// NUMPY: lambda a, b: (a, np.vstack([a[::2, 1], b[1:]]))
func.func @strided_copy(%a: memref<6x2xf32>, %b: memref<2x3xf32>) {
  %column = memref.subview %a[0, 1] [3, 1] [2, 1] : memref<6x2xf32> to memref<3xf32, strided<[4], offset: 1>>
  %row = memref.subview %b[0, 0] [1, 3] [1, 1] : memref<2x3xf32> to memref<3xf32, strided<[1]>>
  memref.copy %column, %row : memref<3xf32, strided<[4], offset: 1>> to memref<3xf32, strided<[1]>>
  return
}

// NUMPY: lambda a: (a.T, a)
// SHAPES: (2, 5)
func.func @returns_a_buffer(%a: memref<?x5xi16>) -> memref<5x?xi16> {
  %c0 = arith.constant 0 : index
  %n = memref.dim %a, %c0 : memref<?x5xi16>
  %view = memref.transpose %a (i, j) -> (j, i) : memref<?x5xi16> to memref<5x?xi16, strided<[1, 5]>>
  %r = memref.alloc(%n) : memref<5x?xi16>
  memref.copy %view, %r : memref<5x?xi16, strided<[1, 5]>> to memref<5x?xi16>
  return %r : memref<5x?xi16>
}

// NUMPY: lambda t, m: (m + t, 2 * t)
func.func @mixed(%t: tensor<4xf32>, %m: memref<4xf32>) -> tensor<4xf32> {
  %old = bufferization.to_tensor %m restrict : memref<4xf32> to tensor<4xf32>
  %sum = arith.addf %old, %t : tensor<4xf32>
  %twice = arith.addf %t, %t : tensor<4xf32>
  bufferization.materialize_in_destination %twice in writable %m : (tensor<4xf32>, memref<4xf32>) -> ()
  return %sum : tensor<4xf32>
}

memref.global "private" constant @primes : memref<3xi32> = dense<[2, 3, 5]>

// NUMPY: lambda n: 5 * n
// INPUTS: 1000000
func.func @stack_in_a_loop(%n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i32
  %primes = memref.get_global @primes : memref<3xi32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%sum = %zero) -> i32 {
    %scratch = memref.alloca() : memref<64xi32>
    %head = memref.subview %scratch[0] [3] [1] : memref<64xi32> to memref<3xi32, strided<[1]>>
    memref.copy %primes, %head : memref<3xi32> to memref<3xi32, strided<[1]>>
    %x = memref.load %scratch[%c2] : memref<64xi32>
    %old = memref.atomic_rmw addi %sum, %scratch[%c2] : (i32, memref<64xi32>) -> i32
    %next = memref.load %scratch[%c2] : memref<64xi32>
    scf.yield %next : i32
  }
  return %r : i32
}

// NUMPY: lambda a: (a[1], a)
func.func @frees_for_itself(%a: memref<2xf64>) -> f64 {
  %c1 = arith.constant 1 : index
  %small = memref.alloc() : memref<2xf64>
  memref.copy %a, %small : memref<2xf64> to memref<2xf64>
  %large = memref.realloc %small : memref<2xf64> to memref<9000xf64>
  %r = memref.load %large[%c1] : memref<9000xf64>
  memref.dealloc %large : memref<9000xf64>
  return %r : f64
}

// NUMPY: lambda n, i: 1
// INPUTS: 3, 2
// STATUS 3 FOR INPUTS: 2**32, 2
// STATUS 3 FOR INPUTS: 2**25, 2
func.func @huge(%n: index, %i: index) -> f32 {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1.0 : f32
  %buffer = memref.alloc(%n, %n) : memref<?x?xf32>
  %row = memref.subview %buffer[0, 0] [1, %n] [1, 1] : memref<?x?xf32> to memref<?xf32, strided<[1]>>
  linalg.fill ins(%one : f32) outs(%row : memref<?xf32, strided<[1]>>)
  %r = memref.load %buffer[%c0, %i] : memref<?x?xf32>
  return %r : f32
}

// NUMPY: lambda a: a * -2
func.func @alloca_scope(%a: memref<5xf32>) {
  memref.alloca_scope {
    %t = memref.alloca() : memref<5xf32>
    linalg.add ins(%a, %a : memref<5xf32>, memref<5xf32>) outs(%t : memref<5xf32>)
    linalg.copy ins(%t : memref<5xf32>) outs(%a : memref<5xf32>)
  }
  linalg.negf ins(%a : memref<5xf32>) outs(%a : memref<5xf32>)
  return
}

// NUMPY: lambda a: (a.reshape(3, 2), a.ravel()[1:3], 2, a)
func.func @memref_views(%a: memref<2x3xf32>) -> (memref<3x2xf32>, memref<2xf32>, index) {
  %c4 = arith.constant 4 : index
  %c0 = arith.constant 0 : index
  %shape = arith.constant dense<[3, 2]> : tensor<2xindex>
  %s = bufferization.to_buffer %shape : tensor<2xindex> to memref<2xindex>
  %r = memref.reshape %a(%s) : (memref<2x3xf32>, memref<2xindex>) -> memref<3x2xf32>
  %bytes = memref.alloc() : memref<24xi8>
  %all = memref.view %bytes[%c0][] : memref<24xi8> to memref<2x3xf32>
  memref.copy %a, %all : memref<2x3xf32> to memref<2x3xf32>
  %part = memref.view %bytes[%c4][] : memref<24xi8> to memref<2xf32>
  %u = memref.cast %a : memref<2x3xf32> to memref<*xf32>
  %rank = memref.rank %u : memref<*xf32>
  return %r, %part, %rank : memref<3x2xf32>, memref<2xf32>, index
}

// NUMPY: lambda a, n: a.sum() * n
// INPUTS: [1, 2], 3000000
func.func @bits_in_a_long_loop(%a: tensor<2xi64>, %n: index) -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %z = arith.constant 0 : i64
  %v = vector.transfer_read %a[%c0], %z : tensor<2xi64>, vector<2xi64>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %z) -> i64 {
    %t = memref.alloca() : memref<2x8xi1>
    %m = arith.constant dense<true> : vector<2x8xi1>
    vector.transfer_write %m, %t[%c0, %c0] : vector<2x8xi1>, memref<2x8xi1>
    %j = arith.andi %i, %c1 : index
    %p = memref.load %t[%j, %j] : memref<2x8xi1>
    %x = vector.reduction <add>, %v, %s : vector<2xi64> into i64
    %y = arith.select %p, %x, %z : i64
    scf.yield %y : i64
  }
  return %r : i64
}

// NUMPY: lambda a: -a
func.func @dense_layout(%a: memref<2x4xf32, strided<[4, 1]>>) {
  linalg.negf ins(%a : memref<2x4xf32, strided<[4, 1]>>) outs(%a : memref<2x4xf32, strided<[4, 1]>>)
  return
}
