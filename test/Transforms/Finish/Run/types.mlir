// RUN: %python -m against_numpy %s %t.so -s none
// With no half-precision instructions, conversions go through the support code.
// RUN: %if x86_64 %{ %python -m against_numpy %s %t.old.so -s none -t x86-64-v2 %}

// NUMPY: lambda h, b, d, p, c, s: (h * h, b + b, -d, 1 - p, c * c, s >> 1)
func.func @scalars(%h: f16, %b: bf16, %d: f64, %p: i1, %c: i8, %s: i16) -> (f16, bf16, f64, i1, i8, i16) {
  %true = arith.constant true
  %one = arith.constant 1 : i16
  %0 = arith.mulf %h, %h : f16
  %1 = arith.addf %b, %b : bf16
  %2 = arith.negf %d : f64
  %3 = arith.xori %p, %true : i1
  %4 = arith.muli %c, %c : i8
  %5 = arith.shrsi %s, %one : i16
  return %0, %1, %2, %3, %4, %5 : f16, bf16, f64, i1, i8, i16
}

// NUMPY: lambda a, b, p: ((a < b) & p, np.where(p, a, b))
func.func @booleans(%a: tensor<67xf32>, %b: tensor<67xf32>, %p: tensor<67xi1>) -> (tensor<67xi1>, tensor<67xf32>) {
  %less = arith.cmpf olt, %a, %b : tensor<67xf32>
  %both = arith.andi %less, %p : tensor<67xi1>
  %chosen = arith.select %p, %a, %b : tensor<67xi1>, tensor<67xf32>
  return %both, %chosen : tensor<67xi1>, tensor<67xf32>
}

// Every finite f16, and the points between them, where rounding ties.
// NUMPY: lambda x: (x.astype("f2").view("i2"), x.astype("f4").astype("f2").view("i2"), x.astype("f2").astype("f4").view("i4"))
// INPUTS: np.convolve(np.arange(0x7c00, dtype="u2").view("f2").astype("f8").repeat(2), [-0.5, -0.5])
// INPUTS: [65519.9, 65520, 1e300, np.inf, -0.0, 1e-300, 2**-25 + 2**-60, 1 + 2**-11 + 2**-40]
func.func @round_to_f16(%x: tensor<?xf64>) -> (tensor<?xi16>, tensor<?xi16>, tensor<?xi32>) {
  %direct = arith.truncf %x : tensor<?xf64> to tensor<?xf16>
  %single = arith.truncf %x : tensor<?xf64> to tensor<?xf32>
  %twice = arith.truncf %single : tensor<?xf32> to tensor<?xf16>
  %wide = arith.extf %direct : tensor<?xf16> to tensor<?xf32>
  %0 = arith.bitcast %direct : tensor<?xf16> to tensor<?xi16>
  %1 = arith.bitcast %twice : tensor<?xf16> to tensor<?xi16>
  %2 = arith.bitcast %wide : tensor<?xf32> to tensor<?xi32>
  return %0, %1, %2 : tensor<?xi16>, tensor<?xi16>, tensor<?xi32>
}

// NUMPY: lambda x, y: ([0x3f80, 0x3f82, 0x3f81, 0x7f80, 0x7fc0], [0x3f80, 0x3f81, 0x0001, 0x7f80, 0x7fc0])
// INPUTS: [1 + 2**-8, 1 + 3 * 2**-8, 1 + 2**-8 + 2**-20, 3.4e38, np.nan], [1 + 2**-8, 1 + 2**-8 + 2**-40, 2**-133, 1e39, np.nan]
func.func @round_to_bf16(%x: tensor<5xf32>, %y: tensor<5xf64>) -> (tensor<5xi16>, tensor<5xi16>) {
  %a = arith.truncf %x : tensor<5xf32> to tensor<5xbf16>
  %b = arith.truncf %y : tensor<5xf64> to tensor<5xbf16>
  %0 = arith.bitcast %a : tensor<5xbf16> to tensor<5xi16>
  %1 = arith.bitcast %b : tensor<5xbf16> to tensor<5xi16>
  return %0, %1 : tensor<5xi16>, tensor<5xi16>
}

// NUMPY: lambda b, h: (np.tanh(b) * b, np.vectorize(math.erf)(h), np.maximum(b, -b), b.astype("i4"))
func.func @half_math(%b: tensor<33xbf16>, %h: tensor<33xf16>) -> (tensor<33xbf16>, tensor<33xf16>, tensor<33xbf16>, tensor<33xi32>) {
  %tanh = math.tanh %b : tensor<33xbf16>
  %0 = arith.mulf %tanh, %b : tensor<33xbf16>
  %1 = math.erf %h : tensor<33xf16>
  %negated = arith.negf %b : tensor<33xbf16>
  %2 = arith.maximumf %b, %negated : tensor<33xbf16>
  %3 = arith.fptosi %b : tensor<33xbf16> to tensor<33xi32>
  return %0, %1, %2, %3 : tensor<33xbf16>, tensor<33xf16>, tensor<33xbf16>, tensor<33xi32>
}

// NUMPY: lambda a, b: (a // b, -(-a // b), np.fmod(a, b))
// INPUTS: [7, -7, 7, -7], [2, 2, -2, -2]
func.func @division(%a: tensor<4xi64>, %b: tensor<4xi64>) -> (tensor<4xi64>, tensor<4xi64>, tensor<4xi64>) {
  %0 = arith.floordivsi %a, %b : tensor<4xi64>
  %1 = arith.ceildivsi %a, %b : tensor<4xi64>
  %2 = arith.remsi %a, %b : tensor<4xi64>
  return %0, %1, %2 : tensor<4xi64>, tensor<4xi64>, tensor<4xi64>
}

// A fused multiply-add would keep the product's low bits.
// NUMPY: lambda a, c: 0
// INPUTS: 1 + 2**-12, -1 - 2**-11
func.func @not_fused(%a: f32, %c: f32) -> i32 {
  %product = arith.mulf %a, %a : f32
  %sum = arith.addf %product, %c : f32
  %bits = arith.bitcast %sum : f32 to i32
  return %bits : i32
}

// NUMPY: lambda x, y: abs(np.exp(x + 1j * y) * (x + 1j * y))
func.func @complex_inside(%x: f32, %y: f32) -> f32 {
  %z = complex.create %x, %y : complex<f32>
  %exp = complex.exp %z : complex<f32>
  %product = complex.mul %exp, %z : complex<f32>
  %r = complex.abs %product : complex<f32>
  return %r : f32
}

// NUMPY: lambda a: (a + [1, 2, 3], np.array([1, 0, 1]), np.array([[0, 5], [0, 0]]), np.array([1.5, -2]), np.zeros((0,)), np.array(7), np.ones(2000))
func.func @constants(%a: tensor<3xi32>) -> (tensor<3xi32>, tensor<3xi1>, tensor<2x2xf32>, tensor<2xbf16>, tensor<0xf32>, tensor<index>, tensor<2000xi1>) {
  %blob = arith.constant dense_resource<weights> : tensor<3xi32>
  %sum = arith.addi %a, %blob : tensor<3xi32>
  %bits = arith.constant dense<[true, false, true]> : tensor<3xi1>
  %sparse = arith.constant sparse<[[0, 1]], [5.0]> : tensor<2x2xf32>
  %halves = arith.constant dense<[1.5, -2.0]> : tensor<2xbf16>
  %none = arith.constant dense<> : tensor<0xf32>
  %scalar = arith.constant dense<7> : tensor<index>
  %ones = arith.constant dense<true> : tensor<2000xi1>
  return %sum, %bits, %sparse, %halves, %none, %scalar, %ones : tensor<3xi32>, tensor<3xi1>, tensor<2x2xf32>, tensor<2xbf16>, tensor<0xf32>, tensor<index>, tensor<2000xi1>
}

// NUMPY: lambda a, b, p: (a + b, (a.astype("u1") + b.astype("u1").astype("i4")) > 255, a.astype("i4") * b >> 8, a if p else b, a, a.astype("f2"))
// SHAPES: (9,), (9,), ()
func.func @arith_on_tensors(%a: tensor<?xi8>, %b: tensor<?xi8>, %p: i1) -> (tensor<?xi8>, tensor<?xi1>, tensor<?xi8>, tensor<?xi8>, tensor<?xindex>, tensor<?xf16>) {
  %sum, %carry = arith.addui_extended %a, %b : tensor<?xi8>, tensor<?xi1>
  %low, %high = arith.mulsi_extended %a, %b : tensor<?xi8>
  %chosen = arith.select %p, %a, %b : tensor<?xi8>
  %index = arith.index_cast %a : tensor<?xi8> to tensor<?xindex>
  %half = arith.sitofp %a : tensor<?xi8> to tensor<?xf16>
  return %sum, %carry, %high, %chosen, %index, %half : tensor<?xi8>, tensor<?xi1>, tensor<?xi8>, tensor<?xi8>, tensor<?xindex>, tensor<?xf16>
}

// NUMPY: lambda a: a.T
func.func @unsigned_moves(%a: tensor<2x3xui8>) -> tensor<3x2xui8> {
  %e = tensor.empty() : tensor<3x2xui8>
  %r = linalg.transpose ins(%a : tensor<2x3xui8>) outs(%e : tensor<3x2xui8>) permutation = [1, 0]
  return %r : tensor<3x2xui8>
}

// NUMPY: lambda x, n: x ** n
// INPUTS: 1.5, 3
func.func @fast_power(%x: f32, %n: i16) -> f32 {
  %e = arith.sitofp %n : i16 to f32
  %r = math.powf %x, %e fastmath<fast> : f32
  return %r : f32
}

// NUMPY: lambda a: a[:2] + a[2:]
func.func @tensor_of_vectors(%a: tensor<4xf32>) -> tensor<2xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %pad = arith.constant 0.0 : f32
  %x = vector.transfer_read %a[%c0], %pad : tensor<4xf32>, vector<2xf32>
  %y = vector.transfer_read %a[%c2], %pad : tensor<4xf32>, vector<2xf32>
  %t = tensor.from_elements %x, %y : tensor<2xvector<2xf32>>
  %zero = arith.constant dense<0.0> : vector<2xf32>
  %init = tensor.splat %zero : tensor<vector<2xf32>>
  %sum = linalg.reduce { arith.addf } ins(%t : tensor<2xvector<2xf32>>) outs(%init : tensor<vector<2xf32>>) dimensions = [0]
  %v = tensor.extract %sum[] : tensor<vector<2xf32>>
  %e = tensor.empty() : tensor<2xf32>
  %r = vector.transfer_write %v, %e[%c0] : vector<2xf32>, tensor<2xf32>
  return %r : tensor<2xf32>
}

{-#
  dialect_resources: {builtin: {weights: "0x04000000010000000200000003000000"}}
#-}

// NUMPY: lambda a: a
// INPUTS: [1, -2, 3, 4]
func.func @nibbles(%a: tensor<4xi8>) -> tensor<4xi8> {
  %c0 = arith.constant 0 : index
  %z = arith.constant 0 : i4
  %t = arith.trunci %a : tensor<4xi8> to tensor<4xi4>
  %v = vector.transfer_read %t[%c0], %z : tensor<4xi4>, vector<4xi4>
  %w = arith.extsi %v : vector<4xi4> to vector<4xi8>
  %r = vector.transfer_write %w, %a[%c0] : vector<4xi8>, tensor<4xi8>
  return %r : tensor<4xi8>
}

// NUMPY: lambda a: (np.fmod(a, a * a + 1), a.astype("i8"), np.ceil(a), np.arcsinh(a), np.arctan2(a, a), np.tan(a))
func.func @bf16_things(%a: tensor<3xbf16>) -> (tensor<3xbf16>, tensor<3xi64>, tensor<3xbf16>, tensor<3xbf16>, tensor<3xbf16>, tensor<3xbf16>) {
  %one = arith.constant dense<1.0> : tensor<3xbf16>
  %d = math.fma %a, %a, %one : tensor<3xbf16>
  %r = arith.remf %a, %d : tensor<3xbf16>
  %i = arith.fptosi %a : tensor<3xbf16> to tensor<3xi64>
  %c = math.ceil %a : tensor<3xbf16>
  %s = math.asinh %a : tensor<3xbf16>
  %t = math.atan2 %a, %a : tensor<3xbf16>
  %u = math.tan %a : tensor<3xbf16>
  return %r, %i, %c, %s, %t, %u : tensor<3xbf16>, tensor<3xi64>, tensor<3xbf16>, tensor<3xbf16>, tensor<3xbf16>, tensor<3xbf16>
}

// NUMPY: lambda a: np.array([a[0] ** 2, 1 / a[1] ** 3, 1])
// INPUTS: [2, 2, 0]
func.func @fpowi_half(%a: tensor<3xf16>) -> tensor<3xf16> {
  %e = arith.constant dense<[2, -3, 0]> : tensor<3xi8>
  %r = math.fpowi %a, %e : tensor<3xf16>, tensor<3xi8>
  return %r : tensor<3xf16>
}
