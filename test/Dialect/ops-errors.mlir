// RUN: rota-opt %s --split-input-file --verify-diagnostics

// expected-error @below {{unknown target 'znver44'; did you mean 'znver4'?}}
module attributes {rota.target = #rota.target<"znver44">} {}

// -----

// expected-error @below {{a target has no fact 'l2_byte'; did you mean 'l2_bytes'?}}
module attributes {rota.target = #rota.target<"host", {l2_byte = 4}>} {}

// -----

// expected-error @below {{the target's 'cores' must be a positive integer, but is 0}}
module attributes {rota.target = #rota.target<"host", {cores = 0}>} {}

// -----

func.func @prefetch(%x: tensor<?x?xf32>, %i: index) {
  // expected-error @below {{needs 2 indices, but has 1}}
  rota.prefetch %x[%i] locality 2 : tensor<?x?xf32>
  return
}

// -----

func.func @kernel_argument(%x: f32) {
  // expected-error @below {{needs one block argument of the same type for each operand}}
  rota.kernel(%x) : (f32) -> () {
  ^bb0(%in: f64):
  }
  return
}

// -----

func.func @kernel_result(%x: f32) {
  // expected-error @below {{needs to yield one value of the same type for each result}}
  %y = rota.kernel(%x) : (f32) -> f64 {
  ^bb0(%in: f32):
    rota.yield %in : f32
  }
  return
}
