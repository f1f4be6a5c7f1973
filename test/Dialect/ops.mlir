// RUN: rota-opt %s | rota-opt | FileCheck %s

// CHECK: module attributes {rota.target = #rota.target<"znver4", {cores = 8 : i64}>}
module attributes {rota.target = #rota.target<"znver4", {cores = 8}>} {
  // CHECK-LABEL: func @kernel
  // CHECK: rota.kernel(%{{.+}}) : (tensor<8xf32>) -> tensor<8xf32>
  // CHECK: math.exp %{{.+}} {rota.root}
  // CHECK: rota.yield
  func.func @kernel(%x: tensor<8xf32>) -> tensor<8xf32> {
    %y = rota.kernel(%x) : (tensor<8xf32>) -> tensor<8xf32> {
    ^bb0(%in: tensor<8xf32>):
      %out = math.exp %in {rota.root} : tensor<8xf32>
      rota.yield %out : tensor<8xf32>
    }
    return %y : tensor<8xf32>
  }

  // CHECK-LABEL: func @threads
  // CHECK: rota.num_threads
  // CHECK: rota.prefetch %{{.+}}[%{{.+}}] locality 2 : tensor<?xf32>
  // CHECK: mapping = [#rota.threads]
  func.func @threads(%x: tensor<?xf32>) {
    %threads = rota.num_threads
    scf.forall (%i) in (%threads) {
      rota.prefetch %x[%i] locality 2 : tensor<?xf32>
    } {mapping = [#rota.threads]}
    return
  }
}
