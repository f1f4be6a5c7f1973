// DEFINE: %{bench} = rota bench %s -s none --json --min-time 0.01 --function

// Each timed call starts from the same values, or this one would soon fail.
// RUN: %{bench} grow | FileCheck %s --check-prefix=GROW
// GROW: "calls_per_sample":1,"flops":1,"bytes":4,
func.func @grow(%counter: memref<f32>) {
  %step = arith.constant 10.0 : f32
  %limit = arith.constant 50.0 : f32
  %old = memref.load %counter[] : memref<f32>
  %is_small = arith.cmpf olt, %old, %limit : f32
  cf.assert %is_small, "the counter has drifted"
  %new = arith.addf %old, %step : f32
  memref.store %new, %counter[] : memref<f32>
  return
}

// Moving data counts as bytes only.
// RUN: %{bench} transpose | FileCheck %s --check-prefix=MOVE
// MOVE: "flops":0,"bytes":48,
func.func @transpose(%a: tensor<3x4xf16>) -> tensor<4x3xf16> {
  %empty = tensor.empty() : tensor<4x3xf16>
  %result = linalg.transpose ins(%a : tensor<3x4xf16>) outs(%empty : tensor<4x3xf16>) permutation = [1, 0]
  return %result : tensor<4x3xf16>
}

// Work that depends on the data is not guessed.
// RUN: %{bench} branch | FileCheck %s --check-prefix=BRANCH
// BRANCH: "flops":null,"bytes":12,"gflop_per_second":null,
func.func @branch(%a: f32, %b: f32) -> f32 {
  %is_less = arith.cmpf olt, %a, %b : f32
  %result = scf.if %is_less -> f32 {
    %power = math.exp %a : f32
    scf.yield %power : f32
  } else {
    scf.yield %b : f32
  }
  return %result : f32
}
