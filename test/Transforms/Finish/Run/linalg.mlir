// RUN: %python -m against_numpy %s %t.so -s none

#id1 = affine_map<(i) -> (i)>
#id2 = affine_map<(i, j) -> (i, j)>

// NUMPY: lambda a, b, c: c + a @ b
// SHAPES: (5, 7), (7, 3), (5, 3)
// SHAPES: (5, 0), (0, 3), (5, 3)
// SHAPES: (0, 7), (7, 3), (0, 3)
func.func @matmul(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// NUMPY: lambda a, b, c: c + a.astype("i4") @ b.astype("i4")
func.func @widening(%a: tensor<2x3x9xi8>, %b: tensor<2x9x4xi8>, %c: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %r = linalg.batch_matmul ins(%a, %b : tensor<2x3x9xi8>, tensor<2x9x4xi8>) outs(%c : tensor<2x3x4xi32>) -> tensor<2x3x4xi32>
  return %r : tensor<2x3x4xi32>
}

// NUMPY: lambda a, b, c: c + np.einsum("ki,jk->ij", a, b)
func.func @contract(%a: tensor<5x3xf64>, %b: tensor<4x5xf64>, %c: tensor<3x4xf64>) -> tensor<3x4xf64> {
  %r = linalg.contract indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>]
    ins(%a, %b : tensor<5x3xf64>, tensor<4x5xf64>) outs(%c : tensor<3x4xf64>) -> tensor<3x4xf64>
  return %r : tensor<3x4xf64>
}

// NUMPY: lambda a, b, c: c + a @ b
func.func @dot(%a: tensor<9xf32>, %b: tensor<9xf32>, %c: tensor<f32>) -> tensor<f32> {
  %r = linalg.dot ins(%a, %b : tensor<9xf32>, tensor<9xf32>) outs(%c : tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// NUMPY: lambda x, w, y: y + np.einsum("nhwcij,ijcf->nhwf", np.lib.stride_tricks.sliding_window_view(x, (3, 3), (1, 2))[:, ::2, ::2], w)
// SHAPES: (1, 7, 9, 2), (3, 3, 2, 4), (1, 3, 4, 4)
// STATUS 1 FOR SHAPES: (1, 6, 9, 2), (3, 3, 2, 4), (1, 3, 4, 4)
func.func @convolution(%x: tensor<1x?x?x2xf32>, %w: tensor<3x3x2x4xf32>, %y: tensor<1x?x?x4xf32>) -> tensor<1x?x?x4xf32> {
  %r = linalg.conv_2d_nhwc_hwcf {strides = dense<2> : vector<2xi64>}
    ins(%x, %w : tensor<1x?x?x2xf32>, tensor<3x3x2x4xf32>) outs(%y : tensor<1x?x?x4xf32>) -> tensor<1x?x?x4xf32>
  return %r : tensor<1x?x?x4xf32>
}

// NUMPY: lambda x, y: np.maximum(y, x.reshape(1, 2, 2, 3, 2, 2).max((2, 4)))
func.func @pooling(%x: tensor<1x4x6x2xi16>, %y: tensor<1x2x3x2xi16>) -> tensor<1x2x3x2xi16> {
  %window = tensor.empty() : tensor<2x2xi16>
  %r = linalg.pooling_nhwc_max {strides = dense<2> : vector<2xi64>}
    ins(%x, %window : tensor<1x4x6x2xi16>, tensor<2x2xi16>) outs(%y : tensor<1x2x3x2xi16>) -> tensor<1x2x3x2xi16>
  return %r : tensor<1x2x3x2xi16>
}

// NUMPY: lambda x, w: np.einsum("nhwcij,fijc->nhwf", np.lib.stride_tricks.sliding_window_view(x, (3, 3), (1, 2)), w)
func.func @winograd(%x: tensor<1x4x4x3xf32>, %w: tensor<2x3x3x3xf32>) -> tensor<1x2x2x2xf32> {
  %e0 = tensor.empty() : tensor<4x4x3x2xf32>
  %e1 = tensor.empty() : tensor<4x4x1x1x1x3xf32>
  %filter = linalg.winograd_filter_transform fmr(F_2_3) ins(%w : tensor<2x3x3x3xf32>) outs(%e0 : tensor<4x4x3x2xf32>) -> tensor<4x4x3x2xf32>
  %input = linalg.winograd_input_transform fmr(F_2_3) ins(%x : tensor<1x4x4x3xf32>) outs(%e1 : tensor<4x4x1x1x1x3xf32>) -> tensor<4x4x1x1x1x3xf32>
  %rhs = tensor.collapse_shape %filter [[0, 1], [2], [3]] : tensor<4x4x3x2xf32> into tensor<16x3x2xf32>
  %lhs = tensor.collapse_shape %input [[0, 1], [2, 3, 4], [5]] : tensor<4x4x1x1x1x3xf32> into tensor<16x1x3xf32>
  %zeros = arith.constant dense<0.0> : tensor<16x1x2xf32>
  %product = linalg.batch_matmul ins(%lhs, %rhs : tensor<16x1x3xf32>, tensor<16x3x2xf32>) outs(%zeros : tensor<16x1x2xf32>) -> tensor<16x1x2xf32>
  %tiles = tensor.expand_shape %product [[0, 1], [2, 3, 4], [5]] output_shape [4, 4, 1, 1, 1, 2] : tensor<16x1x2xf32> into tensor<4x4x1x1x1x2xf32>
  %init = arith.constant dense<0.0> : tensor<1x2x2x2xf32>
  %r = linalg.winograd_output_transform fmr(F_2_3) ins(%tiles : tensor<4x4x1x1x1x2xf32>) outs(%init : tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %r : tensor<1x2x2x2xf32>
}

// NUMPY: lambda x: np.exp(x - x.max(0)) / np.exp(x - x.max(0)).sum(0)
// SHAPES: (5, 3)
// INPUTS: [[1000, -1000, -np.inf], [1001, -1002, 0]]
func.func @softmax(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.softmax dimension(0) ins(%x : tensor<?x?xf32>) outs(%x : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// NUMPY: lambda x: np.exp(x) / np.exp(x).sum()
func.func @softmax_in_place(%x: memref<7xf64>) {
  linalg.softmax dimension(0) ins(%x : memref<7xf64>) outs(%x : memref<7xf64>)
  return
}

// NUMPY: lambda x, t, d: np.pad(x, [(0, -len(x) % t), (0, 1), (0, 0)], constant_values=7).reshape(-1, t, 2, 3, 2).transpose(2, 4, 0, 3, 1)
// INPUTS: rand(7, 5, 2), 4, rand(2, 2, 2, 3, 4)
// STATUS 1 FOR INPUTS: rand(9, 5, 2), 4, rand(2, 2, 2, 3, 4)
// STATUS 1 FOR INPUTS: rand(7, 5, 2), 0, rand(2, 2, 2, 3, 0)
func.func @pack(%x: tensor<?x5x2xf32>, %t: index, %d: tensor<2x2x?x3x?xf32>) -> tensor<2x2x?x3x?xf32> {
  %seven = arith.constant 7.0 : f32
  %r = linalg.pack %x padding_value(%seven : f32) outer_dims_perm = [1, 2, 0] inner_dims_pos = [1, 0] inner_tiles = [3, %t]
    into %d : tensor<?x5x2xf32> -> tensor<2x2x?x3x?xf32>
  return %r : tensor<2x2x?x3x?xf32>
}

// NUMPY: lambda x, d: x.transpose(2, 4, 0, 3, 1).reshape(-1, 6, 2)[:len(d), :5]
// SHAPES: (2, 2, 2, 3, 4), (7, 5, 2)
func.func @unpack(%x: tensor<2x2x?x3x4xi32>, %d: tensor<?x5x2xi32>) -> tensor<?x5x2xi32> {
  %r = linalg.unpack %x outer_dims_perm = [1, 2, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 4]
    into %d : tensor<2x2x?x3x4xi32> -> tensor<?x5x2xi32>
  return %r : tensor<?x5x2xi32>
}

// NUMPY: lambda a, v: (v + (a * a).sum(0), np.exp(a).T, a - v, np.tile(v, (3, 1)))
func.func @named(%a: tensor<3x4xf32>, %v: tensor<4xf32>) -> (tensor<4xf32>, tensor<4x3xf32>, tensor<3x4xf32>, tensor<3x4xf32>) {
  %e = tensor.empty() : tensor<3x4xf32>
  %et = tensor.empty() : tensor<4x3xf32>
  %squares = linalg.map { arith.mulf } ins(%a, %a : tensor<3x4xf32>, tensor<3x4xf32>) outs(%e : tensor<3x4xf32>)
  %sums = linalg.reduce { arith.addf } ins(%squares : tensor<3x4xf32>) outs(%v : tensor<4xf32>) dimensions = [0]
  %exp = linalg.exp ins(%a : tensor<3x4xf32>) outs(%e : tensor<3x4xf32>) -> tensor<3x4xf32>
  %transposed = linalg.transpose ins(%exp : tensor<3x4xf32>) outs(%et : tensor<4x3xf32>) permutation = [1, 0]
  %rows = linalg.broadcast ins(%v : tensor<4xf32>) outs(%e : tensor<3x4xf32>) dimensions = [0]
  %less = linalg.elementwise kind=#linalg.elementwise_kind<sub> ins(%a, %rows : tensor<3x4xf32>, tensor<3x4xf32>) outs(%e : tensor<3x4xf32>) -> tensor<3x4xf32>
  return %sums, %transposed, %less, %rows : tensor<4xf32>, tensor<4x3xf32>, tensor<3x4xf32>, tensor<3x4xf32>
}

// NUMPY: lambda a: (a.max(1), a.argmax(1))
func.func @argmax(%a: tensor<3x9xf32>) -> (tensor<3xf32>, tensor<3xindex>) {
  %low = arith.constant dense<-2.0> : tensor<3xf32>
  %none = arith.constant dense<0> : tensor<3xindex>
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]}
      ins(%a : tensor<3x9xf32>) outs(%low, %none : tensor<3xf32>, tensor<3xindex>) {
  ^bb0(%x: f32, %best: f32, %at: index):
    %j = linalg.index 1 : index
    %wins = arith.cmpf ogt, %x, %best : f32
    %value = arith.select %wins, %x, %best : f32
    %position = arith.select %wins, %j, %at : index
    linalg.yield %value, %position : f32, index
  } -> (tensor<3xf32>, tensor<3xindex>)
  return %r#0, %r#1 : tensor<3xf32>, tensor<3xindex>
}

// The result may not go to the buffer that the op still reads.
// NUMPY: lambda a: -a.T
func.func @transpose_onto_itself(%a: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %n = arith.negf %a : tensor<4x4xf32>
  %r = linalg.transpose ins(%n : tensor<4x4xf32>) outs(%n : tensor<4x4xf32>) permutation = [1, 0]
  return %r : tensor<4x4xf32>
}

// NUMPY: lambda a: -a[::-1]
func.func @reads_own_destination(%a: tensor<6xf32>) -> tensor<6xf32> {
  %n = arith.negf %a : tensor<6xf32>
  %r = linalg.generic {indexing_maps = [#id1], iterator_types = ["parallel"]} outs(%n : tensor<6xf32>) {
  ^bb0(%old: f32):
    %i = linalg.index 0 : index
    %j = affine.apply affine_map<(i) -> (5 - i)>(%i)
    %x = tensor.extract %n[%j] : tensor<6xf32>
    linalg.yield %x : f32
  } -> tensor<6xf32>
  return %r : tensor<6xf32>
}

// NUMPY: lambda a, d: np.diag(a) + d * (1 - np.eye(3))
func.func @partial_write(%a: tensor<3xf32>, %d: tensor<3x3xf32>) -> tensor<3x3xf32> {
  %r = linalg.generic {indexing_maps = [#id1, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]} ins(%a : tensor<3xf32>) outs(%d : tensor<3x3xf32>) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  } -> tensor<3x3xf32>
  return %r : tensor<3x3xf32>
}

// NUMPY: lambda a, d: a[:, -1] if a.size else d
// SHAPES: (3, 0), (3,)
// SHAPES: (3, 2), (3,)
func.func @empty_reduction_keeps_destination(%a: tensor<3x?xf32>, %d: tensor<3xf32>) -> tensor<3xf32> {
  %r = linalg.generic {indexing_maps = [#id2, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} ins(%a : tensor<3x?xf32>) outs(%d : tensor<3xf32>) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  } -> tensor<3xf32>
  return %r : tensor<3xf32>
}

// NUMPY: lambda a: (np.repeat(a, 2)[:7], a[::-1], a[np.arange(7) % 4])
func.func @odd_maps(%a: tensor<4xf32>) -> (tensor<7xf32>, tensor<4xf32>, tensor<7xf32>) {
  %e = tensor.empty() : tensor<7xf32>
  %f = tensor.empty() : tensor<4xf32>
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 2)>, affine_map<(i) -> (i mod 4)>, #id1, #id1], iterator_types = ["parallel"]} ins(%a, %a : tensor<4xf32>, tensor<4xf32>) outs(%e, %e : tensor<7xf32>, tensor<7xf32>) {
  ^bb0(%x: f32, %y: f32, %old: f32, %older: f32):
    linalg.yield %x, %y : f32, f32
  } -> (tensor<7xf32>, tensor<7xf32>)
  %s = linalg.generic {indexing_maps = [affine_map<(i) -> (3 - i)>, #id1], iterator_types = ["parallel"]} ins(%a : tensor<4xf32>) outs(%f : tensor<4xf32>) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return %r#0, %s, %r#1 : tensor<7xf32>, tensor<4xf32>, tensor<7xf32>
}

// NUMPY: lambda x: np.exp(x - x.max(1, keepdims=True)) / np.exp(x - x.max(1, keepdims=True)).sum(1, keepdims=True)
func.func @softmax_bf16(%x: tensor<2x5x3xbf16>) -> tensor<2x5x3xbf16> {
  %e = tensor.empty() : tensor<2x5x3xbf16>
  %r = linalg.softmax dimension(1) ins(%x : tensor<2x5x3xbf16>) outs(%e : tensor<2x5x3xbf16>) -> tensor<2x5x3xbf16>
  return %r : tensor<2x5x3xbf16>
}

// NUMPY: lambda x: np.exp(x) / np.exp(x).sum(1, keepdims=True)
// SHAPES: (2, 5)
func.func @softmax_mixed_shapes(%x: tensor<?x5xf32>) -> tensor<2x?xf32> {
  %c5 = arith.constant 5 : index
  %e = tensor.empty(%c5) : tensor<2x?xf32>
  %r = linalg.softmax dimension(1) ins(%x : tensor<?x5xf32>) outs(%e : tensor<2x?xf32>) -> tensor<2x?xf32>
  return %r : tensor<2x?xf32>
}

// NUMPY: lambda a, b, c: c | (a @ b > 0)
func.func @boolean_matmul(%a: tensor<3x2xi1>, %b: tensor<2x4xi1>, %c: tensor<3x4xi1>) -> tensor<3x4xi1> {
  %r = linalg.matmul ins(%a, %b : tensor<3x2xi1>, tensor<2x4xi1>) outs(%c : tensor<3x4xi1>) -> tensor<3x4xi1>
  return %r : tensor<3x4xi1>
}

// NUMPY: lambda x, w, filter, input, y: y + np.einsum("nhwcij,fijc->nhwf", np.lib.stride_tricks.sliding_window_view(x, (3, 3), (1, 2)), w)
// INPUTS: rand(2, 6, 8, 3), rand(2, 3, 3, 3), rand(4, 4, 3, 2), rand(4, 4, 2, 3, 2, 3), np.zeros((2, 4, 6, 2))
// STATUS 1 FOR SHAPES: (2, 6, 7, 3), (2, 3, 3, 3), (4, 4, 3, 2), (4, 4, 2, 3, 2, 3), (2, 4, 6, 2)
// STATUS 1 FOR SHAPES: (2, 6, 8, 3), (1, 3, 3, 3), (4, 4, 3, 2), (4, 4, 2, 3, 2, 3), (2, 4, 6, 2)
// STATUS 1 FOR SHAPES: (2, 6, 8, 3), (2, 3, 3, 3), (4, 4, 3, 2), (4, 4, 2, 3, 2, 3), (2, 2, 6, 2)
func.func @dynamic_winograd(%x: tensor<?x?x?x?xf32>, %w: tensor<?x3x3x?xf32>, %e0: tensor<4x4x?x?xf32>, %e1: tensor<4x4x?x?x?x?xf32>, %y: tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32> {
  %zero = arith.constant dense<0.0> : tensor<4x4x2x3x2x2xf32>
  %zeros = tensor.cast %zero : tensor<4x4x2x3x2x2xf32> to tensor<4x4x?x?x?x?xf32>
  %filter = linalg.winograd_filter_transform fmr(F_2_3) ins(%w : tensor<?x3x3x?xf32>) outs(%e0 : tensor<4x4x?x?xf32>) -> tensor<4x4x?x?xf32>
  %input = linalg.winograd_input_transform fmr(F_2_3) ins(%x : tensor<?x?x?x?xf32>) outs(%e1 : tensor<4x4x?x?x?x?xf32>) -> tensor<4x4x?x?x?x?xf32>
  %tiles = linalg.contract indexing_maps = [affine_map<(a, b, h, w, n, f, c) -> (a, b, h, w, n, c)>, affine_map<(a, b, h, w, n, f, c) -> (a, b, c, f)>, affine_map<(a, b, h, w, n, f, c) -> (a, b, h, w, n, f)>]
    ins(%input, %filter : tensor<4x4x?x?x?x?xf32>, tensor<4x4x?x?xf32>) outs(%zeros : tensor<4x4x?x?x?x?xf32>) -> tensor<4x4x?x?x?x?xf32>
  %r = linalg.winograd_output_transform fmr(F_2_3) ins(%tiles : tensor<4x4x?x?x?x?xf32>) outs(%y : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  return %r : tensor<?x?x?x?xf32>
}

// NUMPY: lambda a, b, d: a.T + b
// SHAPES: (3, 2), (3,), (2, 3)
func.func @elementwise_maps(%a: tensor<?x?xf32>, %b: tensor<?xf32>, %d: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %r = linalg.elementwise kind=#linalg.elementwise_kind<add> indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>] ins(%a, %b : tensor<?x?xf32>, tensor<?xf32>) outs(%d : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// Nothing uses the softmax, so it must not write to its destination.
// NUMPY: lambda a, b: np.concatenate([-a[:2], b[2:]])
func.func @dead_op_on_shared_out(%a: tensor<4x8xf32>, %b: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %r = scf.forall (%i) in (2) shared_outs(%out = %b) -> tensor<4x8xf32> {
    %dead = linalg.softmax dimension(1) ins(%a : tensor<4x8xf32>) outs(%out : tensor<4x8xf32>) -> tensor<4x8xf32>
    %row = tensor.extract_slice %a[%i, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
    %negated = arith.negf %row : tensor<8xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %negated into %out[%i, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
    }
  }
  return %r : tensor<4x8xf32>
}

// Each iteration keeps one row of its softmax, and must leave the other rows alone.
// NUMPY: lambda a, b: np.concatenate([-np.exp(a[:2]) / np.exp(a[:2]).sum(1, keepdims=True), b[2:]])
func.func @whole_op_on_shared_out(%a: tensor<4x8xf32>, %b: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %r = scf.forall (%i) in (2) shared_outs(%out = %b) -> tensor<4x8xf32> {
    %whole = linalg.softmax dimension(1) ins(%a : tensor<4x8xf32>) outs(%out : tensor<4x8xf32>) -> tensor<4x8xf32>
    %row = tensor.extract_slice %whole[%i, 0] [1, 8] [1, 1] : tensor<4x8xf32> to tensor<8xf32>
    %negated = arith.negf %row : tensor<8xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %negated into %out[%i, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<4x8xf32>
    }
  }
  return %r : tensor<4x8xf32>
}
