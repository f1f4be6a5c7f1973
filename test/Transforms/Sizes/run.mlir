// RUN: %python -m against_numpy %s %t.so -s none

// NUMPY: lambda a, n: np.tile(a, n + 1)
// INPUTS: rand(2), 3
// INPUTS: rand(2), 0
func.func @grows_in_a_loop(%a: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a) -> tensor<?xf32> {
    %longer = tensor.concat dim(0) %x, %a : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    scf.yield %longer : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// The sizes must agree only if the branch is taken.
// NUMPY: lambda a, b, p: a + b if p else b
// INPUTS: rand(2), rand(2), 1
// INPUTS: rand(2), rand(3), 0
// STATUS 1 FOR INPUTS: rand(2), rand(3), 1
func.func @checked_in_a_branch(%a: tensor<?xf32>, %b: tensor<?xf32>, %p: i1) -> tensor<?xf32> {
  %r = scf.if %p -> tensor<?xf32> {
    %sum = arith.addf %a, %b : tensor<?xf32>
    scf.yield %sum : tensor<?xf32>
  } else {
    scf.yield %b : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// The data picks the branch, but an earlier op has made both sizes equal.
// NUMPY: lambda a, b: a if a[0] + b[0] > 0 else b
// INPUTS: [1, 2], [3, 4]
// INPUTS: [-9, 2], [3, 4]
// STATUS 1 FOR SHAPES: (0,), (0,)
func.func @same_on_both_paths(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %sum = arith.addi %a, %b : tensor<?xi32>
  %first = tensor.extract %sum[%c0] : tensor<?xi32>
  %positive = arith.cmpi sgt, %first, %zero : i32
  %r = scf.if %positive -> tensor<?xi32> {
    scf.yield %a : tensor<?xi32>
  } else {
    scf.yield %b : tensor<?xi32>
  }
  return %r : tensor<?xi32>
}

// NUMPY: lambda a, b: np.concatenate([a, b[len(a):]])
// SHAPES: (8,), (9,)
// SHAPES: (0,), (1,)
// STATUS 1 FOR SHAPES: (8,), (7,)
// STATUS 1 FOR SHAPES: (9,), (12,)
func.func @tiles(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %r = scf.for %i = %c0 to %n step %c4 iter_args(%out = %b) -> tensor<?xf32> {
    %tile = tensor.extract_slice %a[%i] [4] [1] : tensor<?xf32> to tensor<4xf32>
    %next = tensor.insert_slice %tile into %out[%i] [4] [1] : tensor<4xf32> into tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// NUMPY: lambda a, b: a[:len(b)]
// SHAPES: (4,), (3,)
// STATUS 1 FOR SHAPES: (2,), (3,)
func.func @read_by_index(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%b : tensor<?xf32>) {
  ^bb0(%old: f32):
    %i = linalg.index 0 : index
    %x = tensor.extract %a[%i] : tensor<?xf32>
    linalg.yield %x : f32
  } -> tensor<?xf32>
  return %r : tensor<?xf32>
}

// NUMPY: lambda n, d, scale: np.full(int(n // d * scale), scale)
// INPUTS: 7, 2, 1.5
// STATUS 1 FOR INPUTS: 7, 0, 1.5
func.func @from_scalars(%n: i32, %d: i32, %scale: f32) -> tensor<?xf32> {
  %quotient = arith.divsi %n, %d : i32
  %real = arith.sitofp %quotient : i32 to f32
  %scaled = arith.mulf %real, %scale : f32
  %whole = arith.fptosi %scaled : f32 to i64
  %size = arith.index_cast %whole : i64 to index
  %r = tensor.splat %scale[%size] : tensor<?xf32>
  return %r : tensor<?xf32>
}

// NUMPY: lambda a, n: a[n:]
// INPUTS: rand(5), 2
func.func @shrinks_in_a_loop(%a: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%x = %a) -> tensor<?xf32> {
    %size = tensor.dim %x, %c0 : tensor<?xf32>
    %less = arith.subi %size, %c1 : index
    %tail = tensor.extract_slice %x[1] [%less] [1] : tensor<?xf32> to tensor<?xf32>
    scf.yield %tail : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// NUMPY: lambda a: np.full(len(a) + 1, 1.0)
// SHAPES: (3,)
func.func @size_through_a_tensor(%a: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1.0 : f32
  %ones = arith.constant dense<1> : tensor<1xindex>
  %n = tensor.dim %a, %c0 : tensor<?xf32>
  %shape = tensor.from_elements %n : tensor<1xindex>
  %more = arith.addi %shape, %ones : tensor<1xindex>
  %m = tensor.extract %more[%c0] : tensor<1xindex>
  %r = tensor.splat %one[%m] : tensor<?xf32>
  return %r : tensor<?xf32>
}

// NUMPY: lambda a: np.tile(a, 3)
// SHAPES: (2,)
func.func @affine_grows(%a: tensor<?xf32>) -> tensor<?xf32> {
  %r = affine.for %i = 0 to 2 iter_args(%x = %a) -> tensor<?xf32> {
    %y = tensor.concat dim(0) %x, %a : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    affine.yield %y : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// NUMPY: lambda a, n: a[:1] if n > 2 else a
// INPUTS: rand(2), 3
func.func @affine_if_sizes(%a: tensor<?xf32>, %n: index) -> tensor<?xf32> {
  %c1 = arith.constant 1 : index
  %r = affine.if affine_set<()[n] : (n - 3 >= 0)>()[%n] -> tensor<?xf32> {
    %s = tensor.extract_slice %a[0] [%c1] [1] : tensor<?xf32> to tensor<?xf32>
    affine.yield %s : tensor<?xf32>
  } else {
    affine.yield %a : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

// NUMPY: lambda a, b: (a, np.concatenate([a, b[len(a):]]))
// SHAPES: (3,), (4,)
// STATUS 1 FOR SHAPES: (4,), (3,)
func.func @affine_copy(%a: memref<?xf32>, %b: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  affine.for %i = 0 to %n {
    %x = affine.load %a[%i] : memref<?xf32>
    affine.store %x, %b[%i] : memref<?xf32>
  }
  return
}
