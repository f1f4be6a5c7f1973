// A read of unwritten memory is an error only if something depends on it.

// RUN: %python -m diagnose_each %s

// The first temporary's padding is harmless, and the second's is not.
func.func @padding_in_sum(%a: memref<6xf32>, %out: memref<6xf32>, %sum: memref<f32>) {
  %c0 = arith.constant 0 : index
  %x = vector.load %a[%c0] : memref<6xf32>, vector<6xf32>
  %first = memref.alloc() : memref<8xf32>
  vector.store %x, %first[%c0] : memref<8xf32>, vector<6xf32>
  linalg.abs ins(%first : memref<8xf32>) outs(%first : memref<8xf32>)
  %y = vector.load %first[%c0] : memref<8xf32>, vector<6xf32>
  // NOTE: the buffer, of shape [8], comes from here
  %second = memref.alloc() : memref<8xf32>
  vector.store %y, %second[%c0] : memref<8xf32>, vector<6xf32>
  // NOTE: 'sum' depends on what that memory holds
  // ERROR: uninitialized read of element [6] of a temporary: nothing has written it
  linalg.reduce { arith.addf } ins(%second : memref<8xf32>) outs(%sum : memref<f32>) dimensions = [0]
  return
}

func.func @dropped_padding(%a: tensor<6xi8>) -> tensor<6xi8> {
  %empty = tensor.empty() : tensor<8xi8>
  %padded = tensor.insert_slice %a into %empty[0] [6] [1] : tensor<6xi8> into tensor<8xi8>
  %squares = linalg.mul ins(%padded, %padded : tensor<8xi8>, tensor<8xi8>) outs(%empty : tensor<8xi8>) -> tensor<8xi8>
  %r = tensor.extract_slice %squares[0] [6] [1] : tensor<8xi8> to tensor<6xi8>
  return %r : tensor<6xi8>
}

// Fresh memory is mostly zeros, which would hide this.
func.func @times_zero(%a: memref<4xf16>) {
  %zero = arith.constant 0.0 : f16
  %zeros = memref.alloca() : memref<4xf16>
  %garbage = memref.alloca() : memref<4xf16>
  linalg.fill ins(%zero : f16) outs(%zeros : memref<4xf16>)
  // ERROR: uninitialized read of element [0] of a temporary
  linalg.mul ins(%garbage, %zeros : memref<4xf16>, memref<4xf16>) outs(%zeros : memref<4xf16>)
  linalg.add ins(%zeros, %a : memref<4xf16>, memref<4xf16>) outs(%a : memref<4xf16>)
  return
}

// This maximum passes over a NaN.
func.func @maximum(%a: memref<f32>) {
  %garbage = memref.alloc() : memref<4xf32>
  // ERROR: uninitialized read of element [0] of a temporary
  linalg.reduce { arith.maxnumf } ins(%garbage : memref<4xf32>) outs(%a : memref<f32>) dimensions = [0]
  return
}

func.func @index(%a: memref<4xf32>) -> f32 {
  %garbage = memref.alloc() : memref<index>
  // NOTE: whether the kernel fails depends on what that memory holds
  // ERROR: uninitialized read of a temporary
  %i = memref.load %garbage[] : memref<index>
  %x = memref.load %a[%i] : memref<4xf32>
  return %x : f32
}

// Finish gives all iterations one buffer, which then holds the right value.
func.func @from_earlier_iteration(%a: memref<4xi32>, %out: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 4 {
    %fresh = memref.alloc() : memref<4xi32>
    %isFirst = arith.cmpi eq, %i, %c0 : index
    scf.if %isFirst {
      memref.copy %a, %fresh : memref<4xi32> to memref<4xi32>
    }
    // ERROR: uninitialized read of element [1] of a temporary
    %x = memref.load %fresh[%i] : memref<4xi32>
    memref.store %x, %out[%i] : memref<4xi32>
  }
  return
}

// Each run with other padding must start from the same count.
memref.global "private" @count : memref<f32> = dense<0.0>
func.func @beside_global(%a: memref<f32>) {
  %c0 = arith.constant 0 : index
  %count = memref.get_global @count : memref<f32>
  linalg.add ins(%a, %count : memref<f32>, memref<f32>) outs(%count : memref<f32>)
  %padded = memref.alloc() : memref<2xf32>
  %total = memref.load %count[] : memref<f32>
  memref.store %total, %padded[%c0] : memref<2xf32>
  linalg.abs ins(%padded : memref<2xf32>) outs(%padded : memref<2xf32>)
  %x = memref.load %padded[%c0] : memref<2xf32>
  %y = arith.cmpf ogt, %x, %total : f32
  %z = arith.select %y, %x, %total : f32
  memref.store %z, %a[] : memref<f32>
  return
}
