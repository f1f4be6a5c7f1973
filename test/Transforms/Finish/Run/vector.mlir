// RUN: %python -m against_numpy %s %t.so -s none

#mk = affine_map<(m, n, k) -> (m, k)>
#kn = affine_map<(m, n, k) -> (k, n)>
#mn = affine_map<(m, n, k) -> (m, n)>

// NUMPY: lambda a, b, c: c + a.astype("f4") @ b.astype("f4")
// SHAPES: (2, 3), (3, 4), (2, 4)
// SHAPES: (1, 2), (2, 3), (1, 3)
func.func @masked_contract(%a: tensor<?x?xf16>, %b: tensor<?x?xf16>, %c: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %half = arith.constant 9.0 : f16
  %pad = arith.constant 9.0 : f32
  %m = tensor.dim %a, %c0 : tensor<?x?xf16>
  %k = tensor.dim %a, %c1 : tensor<?x?xf16>
  %n = tensor.dim %b, %c1 : tensor<?x?xf16>
  %all = vector.create_mask %m, %n, %k : vector<2x4x3xi1>
  %tile = vector.create_mask %m, %n : vector<2x4xi1>
  %va = vector.transfer_read %a[%c0, %c0], %half : tensor<?x?xf16>, vector<2x3xf16>
  %vb = vector.transfer_read %b[%c0, %c0], %half : tensor<?x?xf16>, vector<3x4xf16>
  %vc = vector.mask %tile { vector.transfer_read %c[%c0, %c0], %pad {in_bounds = [true, true]} : tensor<?x?xf32>, vector<2x4xf32> } : vector<2x4xi1> -> vector<2x4xf32>
  %v = vector.mask %all {
    vector.contract {indexing_maps = [#mk, #kn, #mn], iterator_types = ["parallel", "parallel", "reduction"]} %va, %vb, %vc : vector<2x3xf16>, vector<3x4xf16> into vector<2x4xf32>
  } : vector<2x4x3xi1> -> vector<2x4xf32>
  %r = vector.mask %tile { vector.transfer_write %v, %c[%c0, %c0] {in_bounds = [true, true]} : vector<2x4xf32>, tensor<?x?xf32> } : vector<2x4xi1> -> tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// NUMPY: lambda a: ((a * a).sum(), (a * a).max(), a.max(), a.sum(0)[1], a.ravel()[:5].sum(), a.cumsum(1))
func.func @reductions(%a: memref<3x4xi32>) -> (i32, i32, i32, i32, i32) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %row = arith.constant dense<0> : vector<4xi32>
  %column = arith.constant dense<0> : vector<3xi32>
  %v = vector.load %a[%c0, %c0] : memref<3x4xi32>, vector<3x4xi32>
  %dot = vector.contract {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"]}
    %v, %v, %zero : vector<3x4xi32>, vector<3x4xi32> into i32
  %peak = vector.contract {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>], iterator_types = ["reduction", "reduction"], kind = #vector.kind<maxsi>}
    %v, %v, %zero : vector<3x4xi32>, vector<3x4xi32> into i32
  %max = vector.multi_reduction <maxsi>, %v, %zero [0, 1] : vector<3x4xi32> to i32
  %sums = vector.multi_reduction <add>, %v, %row [0] : vector<3x4xi32> to vector<4xi32>
  %second = vector.extract %sums[1] : i32 from vector<4xi32>
  %flat = vector.shape_cast %v : vector<3x4xi32> to vector<12xi32>
  %five = vector.constant_mask [5] : vector<12xi1>
  %head = vector.mask %five { vector.reduction <add>, %flat : vector<12xi32> into i32 } : vector<12xi1> -> i32
  %scan:2 = vector.scan <add>, %v, %column {inclusive = true, reduction_dim = 1} : vector<3x4xi32>, vector<3xi32>
  vector.store %scan#0, %a[%c0, %c0] : memref<3x4xi32>, vector<3x4xi32>
  return %dot, %peak, %max, %second, %head : i32, i32, i32, i32, i32
}

// NUMPY: lambda a, n: a[:n].max(0)
// INPUTS: rand(3, 4), 2
func.func @masked_multi_reduction(%a: tensor<3x4xf32>, %n: index) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %pad = arith.constant 0.0 : f32
  %low = arith.constant dense<-9.0> : vector<4xf32>
  %v = vector.transfer_read %a[%c0, %c0], %pad : tensor<3x4xf32>, vector<3x4xf32>
  %mask = vector.create_mask %n, %c4 : vector<3x4xi1>
  %max = vector.mask %mask { vector.multi_reduction <maximumf>, %v, %low [0] : vector<3x4xf32> to vector<4xf32> } : vector<3x4xi1> -> vector<4xf32>
  %empty = tensor.empty() : tensor<4xf32>
  %r = vector.transfer_write %max, %empty[%c0] : vector<4xf32>, tensor<4xf32>
  return %r : tensor<4xf32>
}

// NUMPY: lambda a, s: (np.broadcast_to(np.pad(a, [(0, 1), (0, 0)]).T[:, None], (3, 2, 3)), a[:, 1], s * s)
func.func @permuted_transfers(%a: tensor<2x3xf32>, %s: tensor<f32>) -> (tensor<3x2x3xf32>, tensor<2xf32>, tensor<f32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant 0.0 : f32
  %v = vector.transfer_read %a[%c0, %c0], %pad {permutation_map = affine_map<(i, j) -> (0, j, i)>, in_bounds = [true, false, false]} : tensor<2x3xf32>, vector<2x3x3xf32>
  %e = tensor.empty() : tensor<3x2x3xf32>
  %r = vector.transfer_write %v, %e[%c0, %c0, %c0] {permutation_map = affine_map<(i, j, k) -> (j, i, k)>} : vector<2x3x3xf32>, tensor<3x2x3xf32>
  %column = vector.transfer_read %a[%c0, %c1], %pad {permutation_map = affine_map<(i, j) -> (i)>} : tensor<2x3xf32>, vector<4xf32>
  %f = tensor.empty() : tensor<2xf32>
  %q = vector.transfer_write %column, %f[%c0] : vector<4xf32>, tensor<2xf32>
  %x = vector.transfer_read %s[], %pad : tensor<f32>, vector<f32>
  %square = arith.mulf %x, %x : vector<f32>
  %t = vector.transfer_write %square, %s[] : vector<f32>, tensor<f32>
  return %r, %q, %t : tensor<3x2x3xf32>, tensor<2xf32>, tensor<f32>
}

// NUMPY: lambda p, q: (1 - p, np.concatenate([q[8:], q[8:]]))
// SHAPES: (2, 11), (16,)
func.func @booleans(%p: tensor<2x?xi1>, %q: memref<16xi1>) -> tensor<2x?xi1> {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %false = arith.constant false
  %ones = arith.constant dense<true> : vector<2x16xi1>
  %v = vector.transfer_read %p[%c0, %c0], %false : tensor<2x?xi1>, vector<2x16xi1>
  %not = arith.xori %v, %ones : vector<2x16xi1>
  %r = vector.transfer_write %not, %p[%c0, %c0] : vector<2x16xi1>, tensor<2x?xi1>
  %high = vector.load %q[%c8] : memref<16xi1>, vector<8xi1>
  %all = vector.constant_mask [8] : vector<8xi1>
  vector.maskedstore %q[%c0], %all, %high : memref<16xi1>, vector<8xi1>, vector<8xi1>
  return %r : tensor<2x?xi1>
}

// Distances count elements of the slice, not of the memory under it.
// NUMPY: lambda a, i: (np.where(i < 5, a.ravel()[i], 7), np.where(i < 5, a[:, 1:3].ravel()[i], 7))
// INPUTS: rand(3, 4), [[4, 0], [5, 3]]
func.func @gather(%a: tensor<3x4xf32>, %i: tensor<2x2xi32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %five = arith.constant dense<5> : vector<2x2xi32>
  %seven = arith.constant dense<7.0> : vector<2x2xf32>
  %at = vector.transfer_read %i[%c0, %c0], %zero : tensor<2x2xi32>, vector<2x2xi32>
  %mask = arith.cmpi slt, %at, %five : vector<2x2xi32>
  %slice = tensor.extract_slice %a[0, 1] [3, 2] [1, 1] : tensor<3x4xf32> to tensor<3x2xf32>
  %v = vector.gather %a[%c0, %c0] [%at], %mask, %seven : tensor<3x4xf32>, vector<2x2xi32>, vector<2x2xi1>, vector<2x2xf32> into vector<2x2xf32>
  %w = vector.gather %slice[%c0, %c0] [%at], %mask, %seven : tensor<3x2xf32>, vector<2x2xi32>, vector<2x2xi1>, vector<2x2xf32> into vector<2x2xf32>
  %e = tensor.empty() : tensor<2x2xf32>
  %r = vector.transfer_write %v, %e[%c0, %c0] : vector<2x2xf32>, tensor<2x2xf32>
  %s = vector.transfer_write %w, %e[%c0, %c0] : vector<2x2xf32>, tensor<2x2xf32>
  return %r, %s : tensor<2x2xf32>, tensor<2x2xf32>
}

// NUMPY: lambda a, b: (np.array([3, a[1], 1, 0, a[4], 7]), np.array([[0, 1], [2, b[1, 1]]]))
func.func @scatter(%a: memref<6xindex>, %b: memref<2x2xindex>) {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %steps = vector.step : vector<4xindex>
  %v = vector.shape_cast %steps : vector<4xindex> to vector<2x2xindex>
  %at = arith.constant dense<[[3, 2], [1, 0]]> : vector<2x2xi32>
  %mask = arith.constant dense<[[true, true], [false, true]]> : vector<2x2xi1>
  vector.scatter %a[%c0] [%at], %mask, %v : memref<6xindex>, vector<2x2xi32>, vector<2x2xi1>, vector<2x2xindex>
  %last = arith.constant dense<[false, true]> : vector<2xi1>
  %pair = arith.constant dense<[6, 7]> : vector<2xindex>
  vector.compressstore %a[%c5], %last, %pair : memref<6xindex>, vector<2xi1>, vector<2xindex>
  %three = arith.constant dense<[[true, true], [true, false]]> : vector<2x2xi1>
  vector.maskedstore %b[%c0, %c0], %three, %v : memref<2x2xindex>, vector<2x2xi1>, vector<2x2xindex>
  return
}

// NUMPY: lambda a, b: (a, np.block([[a[:, ::2].T * a[:, 1::2].T + np.outer(a[0, :2], a[1, 2:]), a[::-1, 1:3]], [np.stack([a[:, :2], a[:, 2:]], 2).reshape(2, 4)]]))
func.func @shuffles(%a: memref<2x4xf32>, %b: memref<4x4xf32>) {
  %c0 = arith.constant 0 : index
  %v = vector.load %a[%c0, %c0] : memref<2x4xf32>, vector<2x4xf32>
  %even, %odd = vector.deinterleave %v : vector<2x4xf32> -> vector<2x2xf32>
  %x = vector.transpose %even, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  %y = vector.transpose %odd, [1, 0] : vector<2x2xf32> to vector<2x2xf32>
  %e:8 = vector.to_elements %v : vector<2x4xf32>
  %p = vector.from_elements %e#0, %e#1 : vector<2xf32>
  %q = vector.from_elements %e#6, %e#7 : vector<2xf32>
  %outer = vector.outerproduct %p, %q : vector<2xf32>, vector<2xf32>
  %fma = vector.fma %x, %y, %outer : vector<2x2xf32>
  %swapped = vector.shuffle %v, %v [1, 0] : vector<2x4xf32>, vector<2x4xf32>
  %middle = vector.extract_strided_slice %swapped {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<2x4xf32> to vector<2x2xf32>
  %left = vector.extract_strided_slice %v {offsets = [0, 0], sizes = [2, 2], strides = [1, 1]} : vector<2x4xf32> to vector<2x2xf32>
  %right = vector.extract_strided_slice %v {offsets = [0, 2], sizes = [2, 2], strides = [1, 1]} : vector<2x4xf32> to vector<2x2xf32>
  %zipped = vector.interleave %left, %right : vector<2x2xf32> -> vector<2x4xf32>
  %0 = vector.broadcast %e#0 : f32 to vector<4x4xf32>
  %1 = vector.insert_strided_slice %fma, %0 {offsets = [0, 0], strides = [1, 1]} : vector<2x2xf32> into vector<4x4xf32>
  %2 = vector.insert_strided_slice %middle, %1 {offsets = [0, 2], strides = [1, 1]} : vector<2x2xf32> into vector<4x4xf32>
  %3 = vector.insert_strided_slice %zipped, %2 {offsets = [2, 0], strides = [1, 1]} : vector<2x4xf32> into vector<4x4xf32>
  vector.store %3, %b[%c0, %c0] : memref<4x4xf32>, vector<4x4xf32>
  return
}

// NUMPY: lambda a, i: (a[i, i], np.where(np.arange(3)[:, None] == i, a[0], a))
// INPUTS: rand(3, 4), 2
func.func @dynamic_positions(%a: memref<3x4xf32>, %i: index) -> f32 {
  %c0 = arith.constant 0 : index
  %v = vector.load %a[%c0, %c0] : memref<3x4xf32>, vector<3x4xf32>
  %x = vector.extract %v[%i, %i] : f32 from vector<3x4xf32>
  %first = vector.extract %v[0] : vector<4xf32> from vector<3x4xf32>
  %w = vector.insert %first, %v[%i] : vector<4xf32> into vector<3x4xf32>
  vector.store %w, %a[%c0, %c0] : memref<3x4xf32>, vector<3x4xf32>
  return %x : f32
}

// NUMPY: lambda a: a.sum()
func.func @long_reduction(%a: tensor<8x256xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %z = arith.constant 0 : i32
  %v = vector.transfer_read %a[%c0, %c0], %z : tensor<8x256xi32>, vector<8x256xi32>
  %w = vector.multi_reduction <add>, %v, %z [0, 1] : vector<8x256xi32> to i32
  return %w : i32
}

// NUMPY: lambda a, d, m: np.where(m, a.T, d)
func.func @masked_transposed_write(%a: tensor<2x3xf32>, %d: tensor<3x2xf32>, %m: tensor<3x2xi1>) -> tensor<3x2xf32> {
  %c0 = arith.constant 0 : index
  %z = arith.constant 9.0 : f32
  %f = arith.constant false
  %v = vector.transfer_read %a[%c0, %c0], %z : tensor<2x3xf32>, vector<2x3xf32>
  %k = vector.transfer_read %m[%c0, %c0], %f : tensor<3x2xi1>, vector<3x2xi1>
  %r = vector.transfer_write %v, %d[%c0, %c0], %k {permutation_map = affine_map<(i, j) -> (j, i)>} : vector<2x3xf32>, tensor<3x2xf32>
  return %r : tensor<3x2xf32>
}

// NUMPY: lambda a, m, n: np.where(m & n, a, 9)
// INPUTS: rand(4), [0, 1, 0, 1], [0, 0, 1, 1]
func.func @twice_masked_read(%a: tensor<4xf32>, %m: tensor<4xi1>, %n: tensor<4xi1>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %z = arith.constant 9.0 : f32
  %f = arith.constant false
  %k = vector.transfer_read %m[%c0], %f : tensor<4xi1>, vector<4xi1>
  %l = vector.transfer_read %n[%c0], %f : tensor<4xi1>, vector<4xi1>
  %v = vector.mask %l { vector.transfer_read %a[%c0], %z, %k : tensor<4xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %r = vector.transfer_write %v, %a[%c0] : vector<4xf32>, tensor<4xf32>
  return %r : tensor<4xf32>
}
