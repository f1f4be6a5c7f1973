// Generated inputs suit what the payload does with them.

// DEFINE: %{check} = rota check %s -s none --function
// DEFINE: %{passes} = FileCheck %s --implicit-check-not=warning
// CHECK: ok: @{{.*}} matches the unscheduled payload in all

// An index stays inside its table.
// RUN: %{check} lookup 2>&1 | %{passes}
func.func @lookup(%table: tensor<10xf32>, %keys: tensor<500xi32>) -> tensor<500xf32> {
  %empty = tensor.empty() : tensor<500xf32>
  %found = linalg.map ins(%keys : tensor<500xi32>) outs(%empty : tensor<500xf32>) (%key: i32, %unused: f32) {
    %index = arith.index_cast %key : i32 to index
    %value = tensor.extract %table[%index] : tensor<10xf32>
    linalg.yield %value : f32
  }
  return %found : tensor<500xf32>
}

// RUN: %{check} gather 2>&1 | %{passes}
func.func @gather(%table: tensor<9x2x3xf32>, %keys: tensor<500x2xi32>) -> tensor<500x2xf32> {
  %found = tensor.gather %table[%keys] gather_dims([0, 2]) : (tensor<9x2x3xf32>, tensor<500x2xi32>) -> tensor<500x2xf32>
  return %found : tensor<500x2xf32>
}

// A divisor is not zero, and a shift is shorter than its type.
// RUN: %{check} divide 2>&1 | %{passes}
func.func @divide(%a: tensor<5000xi8>, %b: tensor<5000xi8>, %c: tensor<5000xi8>) -> tensor<5000xi8> {
  %quotient = arith.divsi %a, %b : tensor<5000xi8>
  %shifted = arith.shli %quotient, %c : tensor<5000xi8>
  return %shifted : tensor<5000xi8>
}

// A logarithm's operand is positive.
// RUN: %{check} logarithm 2>&1 | %{passes} --check-prefixes=CHECK,POSITIVE
// POSITIVE: positive random inputs
func.func @logarithm(%a: tensor<100xf32>) -> tensor<100xf32> {
  %result = math.log %a : tensor<100xf32>
  return %result : tensor<100xf32>
}

// Files take the place of generated inputs. These ones make a poor test.
// RUN: %python -c "import numpy, sys; numpy.save(sys.argv[1], -numpy.ones(100, 'f4'))" %t.npy
// RUN: %{check} logarithm -i %t.npy 2>&1 | FileCheck %s --check-prefix=GIVEN --implicit-check-not=integers
// GIVEN: warning: the payload's results are mostly NaN on these inputs
// GIVEN: the given inputs: within

// A window fits in its image.
// RUN: %{check} convolve 2>&1 | %{passes}
func.func @convolve(%image: tensor<?xf32>, %window: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %n = tensor.dim %image, %c0 : tensor<?xf32>
  %k = tensor.dim %window, %c0 : tensor<?xf32>
  %size = affine.apply affine_map<()[n, k] -> (n - k + 1)>()[%n, %k]
  %zeros = tensor.splat %zero[%size] : tensor<?xf32>
  %result = linalg.conv_1d ins(%image, %window : tensor<?xf32>, tensor<?xf32>) outs(%zeros : tensor<?xf32>) -> tensor<?xf32>
  return %result : tensor<?xf32>
}

// The count of tiles suits the size that they cover.
// RUN: %{check} unpack 2>&1 | %{passes}
func.func @unpack(%tiles: tensor<?x4xf32>, %flat: tensor<?xf32>) -> tensor<?xf32> {
  %result = linalg.unpack %tiles inner_dims_pos = [0] inner_tiles = [4] into %flat : tensor<?x4xf32> -> tensor<?xf32>
  return %result : tensor<?xf32>
}

// A scalar that is a size leaves something to compare.
// RUN: %{check} repeat 2>&1 | %{passes} --check-prefix=SOME
// SOME: in all {{[1-9]}} output elements
func.func @repeat(%value: f32, %count: index) -> tensor<?xf32> {
  %result = tensor.splat %value[%count] : tensor<?xf32>
  return %result : tensor<?xf32>
}
