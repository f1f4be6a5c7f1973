// RUN: %python -m against_numpy %s %t.so -s none

// NUMPY: lambda a, b: np.concatenate([a, b, a], 1)
// SHAPES: (2, 3), (2, 5)
// SHAPES: (2, 0), (2, 1)
// STATUS 1 FOR SHAPES: (2, 3), (3, 3)
func.func @concat(%a: tensor<?x?xi8>, %b: tensor<?x?xi8>) -> tensor<?x?xi8> {
  %r = tensor.concat dim(1) %a, %b, %a : (tensor<?x?xi8>, tensor<?x?xi8>, tensor<?x?xi8>) -> tensor<?x?xi8>
  return %r : tensor<?x?xi8>
}

// NUMPY: lambda a, n, v: np.pad(a, [(1, n), (0, 2)], constant_values=v)
// INPUTS: rand(2, 3), 4, 0.5
// INPUTS: rand(0, 3), 0, 0.5
// STATUS 1 FOR INPUTS: rand(2, 3), -1, 0.5
func.func @pad(%a: tensor<?x3xf16>, %n: index, %v: f16) -> tensor<?x5xf16> {
  %r = tensor.pad %a low[1, 0] high[%n, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %v : f16
  } : tensor<?x3xf16> to tensor<?x5xf16>
  return %r : tensor<?x5xf16>
}

// NUMPY: lambda n: (np.outer(np.arange(n), np.arange(3)), np.full(n, n))
// INPUTS: 4
// STATUS 1 FOR INPUTS: -4
// STATUS 1 FOR INPUTS: 2**62
func.func @generate(%n: index) -> (tensor<?x3xindex>, tensor<?xindex>) {
  %r = tensor.generate %n {
  ^bb0(%i: index, %j: index):
    %product = arith.muli %i, %j : index
    tensor.yield %product : index
  } : tensor<?x3xindex>
  %s = tensor.splat %n[%n] : tensor<?xindex>
  return %r, %s : tensor<?x3xindex>, tensor<?xindex>
}

// NUMPY: lambda a, i: (a[i[:, 0], :, i[:, 1]], a[i[:, 0], :, i[:, 1]][:, None, :, None])
// INPUTS: rand(4, 2, 3), [[3, 0], [1, 2], [3, 1]]
func.func @gather(%a: tensor<4x2x3xf32>, %i: tensor<?x2xi32>) -> (tensor<?x2xf32>, tensor<?x1x2x1xf32>) {
  %r = tensor.gather %a[%i] gather_dims([0, 2]) : (tensor<4x2x3xf32>, tensor<?x2xi32>) -> tensor<?x2xf32>
  %s = tensor.gather %a[%i] gather_dims([0, 2]) : (tensor<4x2x3xf32>, tensor<?x2xi32>) -> tensor<?x1x2x1xf32>
  return %r, %s : tensor<?x2xf32>, tensor<?x1x2x1xf32>
}

// NUMPY: lambda s, d, i: np.array([s[1], d[1], s[0]])
// INPUTS: rand(2, 4), rand(3, 4), [[2], [0]]
func.func @scatter(%s: tensor<2x4xf32>, %d: tensor<3x4xf32>, %i: tensor<2x1xindex>) -> tensor<3x4xf32> {
  %r = tensor.scatter %s into %d[%i] scatter_dims([0]) unique : (tensor<2x4xf32>, tensor<3x4xf32>, tensor<2x1xindex>) -> tensor<3x4xf32>
  return %r : tensor<3x4xf32>
}

// NUMPY: lambda a, u: (a.view("i4"), u.view("i1"))
// SHAPES: (5,), (3,)
func.func @bitcast(%a: tensor<?xf32>, %u: tensor<3xui8>) -> (tensor<?xi32>, tensor<3xi8>) {
  %r = tensor.bitcast %a : tensor<?xf32> to tensor<?xi32>
  %s = tensor.bitcast %u : tensor<3xui8> to tensor<3xi8>
  return %r, %s : tensor<?xi32>, tensor<3xi8>
}

// NUMPY: lambda a, n: (-a.reshape(n, 3), a[:, 1:3].ravel(), a.reshape(-1, 2, 4))
// INPUTS: rand(6, 4), 8
// STATUS 1 FOR INPUTS: rand(6, 4), 7
// STATUS 1 FOR INPUTS: rand(3, 4), 4
func.func @reshapes(%a: tensor<?x4xf32>, %n: index) -> (tensor<?x3xf32>, tensor<?xf32>, tensor<?x2x4xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %rows = tensor.dim %a, %c0 : tensor<?x4xf32>
  %shape = tensor.from_elements %n, %c3 : tensor<2xindex>
  %negated = arith.negf %a : tensor<?x4xf32>
  %r = tensor.reshape %negated(%shape) : (tensor<?x4xf32>, tensor<2xindex>) -> tensor<?x3xf32>
  %columns = tensor.extract_slice %a[0, 1] [%rows, 2] [1, 1] : tensor<?x4xf32> to tensor<?x2xf32>
  %s = tensor.collapse_shape %columns [[0, 1]] : tensor<?x2xf32> into tensor<?xf32>
  %half = arith.divui %rows, %c2 : index
  %t = tensor.expand_shape %a [[0, 1], [2]] output_shape [%half, 2, 4] : tensor<?x4xf32> into tensor<?x2x4xf32>
  return %r, %s, %t : tensor<?x3xf32>, tensor<?xf32>, tensor<?x2x4xf32>
}

// NUMPY: lambda a: (np.concatenate([-a[:1], -a[:-1]]), a[::2, 1])
func.func @slices(%a: tensor<5x3xf64>) -> (tensor<5x3xf64>, tensor<3xf64>) {
  %n = arith.negf %a : tensor<5x3xf64>
  %top = tensor.extract_slice %n[0, 0] [4, 3] [1, 1] : tensor<5x3xf64> to tensor<4x3xf64>
  %shifted = tensor.insert_slice %top into %n[1, 0] [4, 3] [1, 1] : tensor<4x3xf64> into tensor<5x3xf64>
  %column = tensor.extract_slice %a[0, 1] [3, 1] [2, 1] : tensor<5x3xf64> to tensor<3xf64>
  return %shifted, %column : tensor<5x3xf64>, tensor<3xf64>
}

// NUMPY: lambda a: (a, a + a, a + a, [1, 2, 3], [True, False, True], [1.0, 2.0], np.full((40, 40), 3))
func.func @copied_results(%a: tensor<4xi64>) -> (tensor<4xi64>, tensor<4xi64>, tensor<4xi64>, tensor<3xi16>, tensor<3xi1>, tensor<2xf32>, tensor<40x40xi8>) {
  %twice = arith.addi %a, %a : tensor<4xi64>
  %numbers = arith.constant dense<[1, 2, 3]> : tensor<3xi16>
  %flags = arith.constant dense<[true, false, true]> : tensor<3xi1>
  %blob = arith.constant dense_resource<blob> : tensor<2xf32>
  %splat = arith.constant dense<3> : tensor<40x40xi8>
  return %a, %twice, %twice, %numbers, %flags, %blob, %splat : tensor<4xi64>, tensor<4xi64>, tensor<4xi64>, tensor<3xi16>, tensor<3xi1>, tensor<2xf32>, tensor<40x40xi8>
}

// NUMPY: lambda a: (a, 2, a)
// SHAPES: (2, 3)
// STATUS 1 FOR SHAPES: (2, 4)
func.func @casts(%a: tensor<?x?xf32>) -> (tensor<?x3xf32>, index, tensor<?x?xf32>) {
  %r = tensor.cast %a : tensor<?x?xf32> to tensor<?x3xf32>
  %unranked = tensor.cast %a : tensor<?x?xf32> to tensor<*xf32>
  %rank = tensor.rank %unranked : tensor<*xf32>
  %ranked = tensor.cast %unranked : tensor<*xf32> to tensor<?x?xf32>
  return %r, %rank, %ranked : tensor<?x3xf32>, index, tensor<?x?xf32>
}

// NUMPY: lambda a: a
func.func @empty(%a: tensor<0x3xf32>) -> tensor<0x3xf32> {
  %r = math.exp %a : tensor<0x3xf32>
  return %r : tensor<0x3xf32>
}

{-# dialect_resources: {builtin: {blob: "0x040000000000803F00000040"}} #-}

// NUMPY: lambda a: (a[::2, 1:].ravel(), a[::2, 1:].reshape(-1, 2, 2), a[::2, 1:].reshape(4, -1))
// SHAPES: (6, 5)
func.func @reshaped_slices(%a: tensor<?x5xf32>) -> (tensor<?xf32>, tensor<?x2x2xf32>, tensor<4x?xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %a, %c0 : tensor<?x5xf32>
  %h = arith.divui %n, %c2 : index
  %s = tensor.extract_slice %a[0, 1] [%h, 4] [2, 1] : tensor<?x5xf32> to tensor<?x4xf32>
  %flat = tensor.collapse_shape %s [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %deep = tensor.expand_shape %s [[0], [1, 2]] output_shape [%h, 2, 2] : tensor<?x4xf32> into tensor<?x2x2xf32>
  %first = tensor.from_elements %c4 : tensor<1xindex>
  %second = tensor.from_elements %h : tensor<1xindex>
  %shape = tensor.concat dim(0) %first, %second : (tensor<1xindex>, tensor<1xindex>) -> tensor<2xindex>
  %r = tensor.reshape %s(%shape) : (tensor<?x4xf32>, tensor<2xindex>) -> tensor<4x?xf32>
  return %flat, %deep, %r : tensor<?xf32>, tensor<?x2x2xf32>, tensor<4x?xf32>
}

// NUMPY: lambda a: (a[::-1], a[1].reshape(()), a[1].reshape(1, 1))
func.func @negative_stride(%a: tensor<5xf32>) -> (tensor<5xf32>, tensor<f32>, tensor<1x1xf32>) {
  %r = tensor.extract_slice %a[4] [5] [-1] : tensor<5xf32> to tensor<5xf32>
  %s = tensor.extract_slice %a[1] [1] [1] : tensor<5xf32> to tensor<f32>
  %e = tensor.expand_shape %s [] output_shape [1, 1] : tensor<f32> into tensor<1x1xf32>
  return %r, %s, %e : tensor<5xf32>, tensor<f32>, tensor<1x1xf32>
}

// NUMPY: lambda a: np.pad(a, (2, 1), "edge")
// SHAPES: (4,)
func.func @pad_from_source(%a: tensor<?xf32>) -> tensor<?xf32> {
  %r = tensor.pad %a nofold low[2] high[1] {
  ^bb0(%i: index):
    %c0 = arith.constant 0 : index
    %n = tensor.dim %a, %c0 : tensor<?xf32>
    %low = affine.max affine_map<(i) -> (i - 2, 0)>(%i)
    %at = affine.min affine_map<(i, n) -> (i, n - 1)>(%low, %n)
    %x = tensor.extract %a[%at] : tensor<?xf32>
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %r : tensor<?xf32>
}

// NUMPY: lambda a: (a * a).sum(1)
func.func @tensors_in_a_body(%a: tensor<3x4xf32>) -> tensor<3xf32> {
  %r = tensor.generate {
  ^bb0(%i: index):
    %row = tensor.extract_slice %a[%i, 0] [1, 4] [1, 1] : tensor<3x4xf32> to tensor<4xf32>
    %zero = arith.constant dense<0.0> : tensor<f32>
    %dot = linalg.dot ins(%row, %row : tensor<4xf32>, tensor<4xf32>) outs(%zero : tensor<f32>) -> tensor<f32>
    %x = tensor.extract %dot[] : tensor<f32>
    tensor.yield %x : f32
  } : tensor<3xf32>
  return %r : tensor<3xf32>
}

// NUMPY: lambda a: a[1]
func.func @poison_tensor(%a: tensor<3xf32>) -> f32 {
  %c1 = arith.constant 1 : index
  %p = ub.poison : tensor<3xf32>
  %r = linalg.copy ins(%a : tensor<3xf32>) outs(%p : tensor<3xf32>) -> tensor<3xf32>
  %x = tensor.extract %r[%c1] : tensor<3xf32>
  return %x : f32
}

// The destination belongs to the caller, so the copy has to go elsewhere.
// NUMPY: lambda a, b: a
func.func @materialize_in_an_argument(%a: tensor<3xf32>, %b: tensor<3xf32>) -> tensor<3xf32> {
  %r = bufferization.materialize_in_destination %a in %b : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// NUMPY: lambda a, b: np.concatenate([a, b, a], 1)
// SHAPES: (2,3), (2,0)
func.func @concat_mixed(%a: tensor<2x3xf32>, %b: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = tensor.concat dim(1) %a, %b, %a : (tensor<2x3xf32>, tensor<?x?xf32>, tensor<2x3xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// NUMPY: lambda a: np.pad(a, (1, 2))
// SHAPES: (2,)
func.func @pad_static_result(%a: tensor<?xi32>) -> tensor<5xi32> {
  %z = arith.constant 0 : i32
  %c2 = arith.constant 2 : index
  %r = tensor.pad %a low[1] high[%c2] { ^bb0(%i: index): tensor.yield %z : i32 } : tensor<?xi32> to tensor<5xi32>
  return %r : tensor<5xi32>
}

// NUMPY: lambda a, i: a[i[0], i[1]]
// INPUTS: rand(4, 3), [3, 1]
func.func @gather_rank0(%a: tensor<4x3xf32>, %i: tensor<2xi32>) -> tensor<f32> {
  %r = tensor.gather %a[%i] gather_dims([0, 1]) : (tensor<4x3xf32>, tensor<2xi32>) -> tensor<f32>
  return %r : tensor<f32>
}

// NUMPY: lambda a: np.concatenate([-a[:1], -a[:4]])
func.func @overlapping_shift(%a: tensor<5xf32>) -> tensor<5xf32> {
  %n = arith.negf %a : tensor<5xf32>
  %s = tensor.extract_slice %n[0] [4] [1] : tensor<5xf32> to tensor<4xf32>
  %r = tensor.insert_slice %s into %n[1] [4] [1] : tensor<4xf32> into tensor<5xf32>
  return %r : tensor<5xf32>
}

// NUMPY: lambda a: (-a, np.concatenate([[1], -a[1:]]))
func.func @two_versions(%a: tensor<3xf32>) -> (tensor<3xf32>, tensor<3xf32>) {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1.0 : f32
  %n = arith.negf %a : tensor<3xf32>
  %r = tensor.insert %one into %n[%c0] : tensor<3xf32>
  return %n, %r : tensor<3xf32>, tensor<3xf32>
}

// NUMPY: lambda a, p: (-a, 2 * a) if p else (2 * a, -a)
// INPUTS: rand(3), 0
// INPUTS: rand(3), 1
func.func @swapped_results(%a: tensor<3xf32>, %p: i1) -> (tensor<3xf32>, tensor<3xf32>) {
  %n = arith.negf %a : tensor<3xf32>
  %d = arith.addf %a, %a : tensor<3xf32>
  %x = arith.select %p, %n, %d : tensor<3xf32>
  %y = arith.select %p, %d, %n : tensor<3xf32>
  return %x, %y : tensor<3xf32>, tensor<3xf32>
}

// NUMPY: lambda a, m, n: -a[::2].reshape(m, n, 2)
// INPUTS: rand(12, 2), 2, 3
// INPUTS: rand(0, 2), 4, 0
// STATUS 1 FOR INPUTS: rand(12, 2), 2, 2
func.func @expand_into_dynamic_sizes(%a: tensor<?x2xf32>, %m: index, %n: index) -> tensor<?x?x2xf32> {
  %c0 = arith.constant 0 : index
  %rows = tensor.dim %a, %c0 : tensor<?x2xf32>
  %half = affine.apply affine_map<(n) -> (n ceildiv 2)>(%rows)
  %even = tensor.extract_slice %a[0, 0] [%half, 2] [2, 1] : tensor<?x2xf32> to tensor<?x2xf32>
  %deep = tensor.expand_shape %even [[0, 1], [2]] output_shape [%m, %n, 2] : tensor<?x2xf32> into tensor<?x?x2xf32>
  %r = arith.negf %deep : tensor<?x?x2xf32>
  return %r : tensor<?x?x2xf32>
}

// NUMPY: lambda a, n: a[:, 1:1 + n].ravel()
// INPUTS: rand(3, 4), 1
// INPUTS: rand(3, 4), 2
func.func @collapse_column(%a: tensor<?x?xf32>, %n: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %x = tensor.dim %a, %c0 : tensor<?x?xf32>
  %s = tensor.extract_slice %a[0, 1] [%x, %n] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  %f = tensor.collapse_shape %s [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  return %f : tensor<?xf32>
}

// NUMPY: lambda a, s: a[3]
// INPUTS: rand(6), [3, 2]
func.func @reshape_unranked(%a: tensor<?xf32>, %s: tensor<?xi32>) -> f32 {
  %c1 = arith.constant 1 : index
  %u = tensor.reshape %a(%s) : (tensor<?xf32>, tensor<?xi32>) -> tensor<*xf32>
  %r = tensor.cast %u : tensor<*xf32> to tensor<?x?xf32>
  %x = tensor.extract %r[%c1, %c1] : tensor<?x?xf32>
  return %x : f32
}

// NUMPY: lambda a, n: a[:n].sum()
// INPUTS: rand(6), 4
func.func @data_sized_temporary(%a: tensor<6xf32>, %n: tensor<index>) -> tensor<f32> {
  %k = tensor.extract %n[] : tensor<index>
  %s = tensor.extract_slice %a[0] [%k] [1] : tensor<6xf32> to tensor<?xf32>
  %z = arith.constant dense<0.0> : tensor<f32>
  %t = math.copysign %s, %s : tensor<?xf32>
  %r = linalg.reduce { arith.addf } ins(%t : tensor<?xf32>) outs(%z : tensor<f32>) dimensions = [0]
  return %r : tensor<f32>
}

// A subview cannot tell two dynamic strides apart, and would drop the first unit dimension.
// NUMPY: lambda a, b: np.concatenate([b[:1], a[1:2, :3, 1:2, :4] * 2])
// SHAPES: (2, 5, 3, 6), (2, 3, 1, 4)
func.func @later_unit_dropped(%a: tensor<?x?x?x?xi32>, %b: tensor<?x?x?x?xi32>) -> tensor<?x?x?x?xi32> {
  %s = tensor.extract_slice %a[1, 0, 1, 0] [1, 3, 1, 4] [1, 1, 1, 1] : tensor<?x?x?x?xi32> to tensor<1x3x4xi32>
  %t = linalg.add ins(%s, %s : tensor<1x3x4xi32>, tensor<1x3x4xi32>) outs(%s : tensor<1x3x4xi32>) -> tensor<1x3x4xi32>
  %r = tensor.insert_slice %t into %b[1, 0, 0, 0] [1, 3, 1, 4] [1, 1, 1, 1] : tensor<1x3x4xi32> into tensor<?x?x?x?xi32>
  return %r : tensor<?x?x?x?xi32>
}

// NUMPY: lambda a, b: a
func.func @concat_of_nothing(%a: tensor<3xf32>, %b: tensor<0xf32>) -> tensor<3xf32> {
  %r = tensor.concat dim(0) %a, %b : (tensor<3xf32>, tensor<0xf32>) -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// NUMPY: lambda a: a[0, 0]
func.func @strided_unit_dropped(%a: tensor<1x1x1x1xf16>) -> tensor<1x1xf16> {
  %r = tensor.extract_slice %a[0, 0, 0, 0] [1, 1, 1, 1] [1, 2, 1, 1] : tensor<1x1x1x1xf16> to tensor<1x1xf16>
  return %r : tensor<1x1xf16>
}

// NUMPY: lambda a, b, stride, n: b.__setitem__(np.s_[0, :, 7, 2 : 2 + 3 * n : 3], a[0, 2, 2::3, 3, 51 : 51 + n]) or b
// INPUTS: rand(1, 3, 15, 4, 72), rand(1, 5, 14, 37), 2, 12
func.func @dynamic_stride_dropped(%a: tensor<1x3x15x4x72xf32>, %b: tensor<1x5x14x37xf32>, %stride: index, %n: index) -> tensor<1x5x14x37xf32> {
  %s = tensor.extract_slice %a[0, 2, 2, 3, 51] [1, 1, 5, 1, %n] [1, %stride, 3, -2, 1] : tensor<1x3x15x4x72xf32> to tensor<1x5x?xf32>
  %r = tensor.insert_slice %s into %b[0, 0, 7, 2] [1, 5, 1, %n] [1, 1, -1, 3] : tensor<1x5x?xf32> into tensor<1x5x14x37xf32>
  return %r : tensor<1x5x14x37xf32>
}
