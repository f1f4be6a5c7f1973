// Each index is checked against its own dimension, so a fence need not be hit.

// A kernel refuses sizes under which an index surely strays, so @hide hides some.

// RUN: %python -m diagnose_each %s

func.func private @hide(%i: index) -> index {
  %cell = memref.alloca() : memref<index>
  memref.store %i, %cell[] : memref<index>
  %same = memref.load %cell[] : memref<index>
  return %same : index
}

func.func @into_next_row(%a: memref<4x4xf32>, %out: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 4 {
    %next = affine.apply affine_map<(i) -> (i + 1)>(%i)
    %j = func.call @hide(%next) : (index) -> index
    // ERROR: out-of-bounds read of 'a' at [0, 4]: dimension 1 has indices from 0 to 3
    %x = memref.load %a[%c0, %j] : memref<4x4xf32>
    affine.store %x, %out[%i] : memref<4xf32>
  }
  return
}

func.func @false_promise(%a: tensor<3x6xi16>) -> tensor<2x8xi16> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0 : i16
  // ERROR: out-of-bounds read of 'a' at [0, 6]
  %x = vector.transfer_read %a[%c0, %c0], %pad {in_bounds = [true, true]} : tensor<3x6xi16>, vector<2x8xi16>
  %empty = tensor.empty() : tensor<2x8xi16>
  %r = vector.transfer_write %x, %empty[%c0, %c0] : vector<2x8xi16>, tensor<2x8xi16>
  return %r : tensor<2x8xi16>
}

func.func @padded_and_masked(%a: memref<3x6xi16>, %out: memref<4x5xi16>) {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0 : i16
  %x = vector.transfer_read %a[%c0, %c0], %pad : memref<3x6xi16>, vector<4x8xi16>
  %mask = vector.constant_mask [4, 5] : vector<4x8xi1>
  vector.transfer_write %x, %out[%c0, %c0], %mask {in_bounds = [true, true]} : vector<4x8xi16>, memref<4x5xi16>
  return
}

func.func @tile_beyond_source(%a: memref<2x10xf32>) {
  %one = arith.constant 1.0 : f32
  // NOTE: in iteration (8) of this parallel loop
  scf.forall (%i) = (0) to (10) step (4) {
    %at = func.call @hide(%i) : (index) -> index
    // NOTE: the view is taken here
    %tile = memref.subview %a[0, %at] [1, 4] [1, 1] : memref<2x10xf32> to memref<4xf32, strided<[1], offset: ?>>
    // ERROR: out-of-bounds write of a view of 'a' at [2]: dimension 0 has indices from 0 to 1
    linalg.fill ins(%one : f32) outs(%tile : memref<4xf32, strided<[1], offset: ?>>)
  }
  return
}

func.func @unused_part_beyond_source(%a: memref<10xf32>) {
  %c1 = arith.constant 1 : index
  %one = arith.constant 1.0 : f32
  scf.forall (%i) = (0) to (10) step (4) {
    %at = func.call @hide(%i) : (index) -> index
    %tile = memref.subview %a[%at] [4] [1] : memref<10xf32> to memref<4xf32, strided<[1], offset: ?>>
    memref.store %one, %tile[%c1] : memref<4xf32, strided<[1], offset: ?>>
  }
  return
}

func.func @cast_beyond_buffer(%a: memref<8xf32>) {
  %small = memref.alloc() : memref<6xf32>
  // NOTE: this view reaches beyond it
  %large = memref.reinterpret_cast %small to offset: [0], sizes: [8], strides: [1] : memref<6xf32> to memref<8xf32>
  // ERROR: out-of-bounds write of a temporary at offset 6: it has 6 elements
  memref.copy %a, %large : memref<8xf32> to memref<8xf32>
  linalg.abs ins(%large : memref<8xf32>) outs(%a : memref<8xf32>)
  return
}

func.func @gather(%a: memref<2x4xf32>, %out: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %mask = arith.constant dense<[true, false, true, true]> : vector<4xi1>
  %distances = arith.constant dense<[-4, 100, 3, 4]> : vector<4xi32>
  %zeros = arith.constant dense<0.0> : vector<4xf32>
  // ERROR: out-of-bounds read of a view of 'a' at [8]
  %x = vector.gather %a[%c1, %c0][%distances], %mask, %zeros : memref<2x4xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.store %x, %out[%c0] : memref<4xf32>, vector<4xf32>
  return
}

func.func @compress(%a: memref<4xf32>, %out: memref<2x2xf32>) {
  %c0 = arith.constant 0 : index
  %mask = arith.constant dense<[true, false, true, true]> : vector<4xi1>
  %x = vector.load %a[%c0] : memref<4xf32>, vector<4xf32>
  // ERROR: out-of-bounds write of 'out' at [0, 2]
  vector.compressstore %out[%c0, %c0], %mask, %x : memref<2x2xf32>, vector<4xi1>, vector<4xf32>
  return
}

func.func @after_free(%a: memref<4xf32>) {
  %temporary = memref.alloc() : memref<4xf32>
  linalg.abs ins(%a : memref<4xf32>) outs(%temporary : memref<4xf32>)
  // NOTE: it is freed here
  memref.dealloc %temporary : memref<4xf32>
  // ERROR: out-of-bounds read of a temporary that has been freed
  memref.copy %temporary, %a : memref<4xf32> to memref<4xf32>
  return
}

// Bounds are still checked once an op has told all that it may.
func.func @after_long_loop(%a: memref<2x4xi32>) {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  affine.for %i = 0 to 1500001 {
    %part = affine.apply affine_map<(i) -> (i floordiv 375000)>(%i)
    %j = func.call @hide(%part) : (index) -> index
    // ERROR: out-of-bounds write of 'a' at [0, 4]
    memref.store %one, %a[%c0, %j] : memref<2x4xi32>
  }
  return
}
