// RUN: rota-opt %s | rota-opt | FileCheck %s
// RUN: rota-opt %s --mlir-print-op-generic | rota-opt | FileCheck %s
// RUN: rota-opt %s --canonicalize --cse --loop-invariant-code-motion | FileCheck %s --check-prefix=FOLD

// CHECK-LABEL: func @two_results
// CHECK-SAME: (%[[A:.+]]: tensor<?xf32>, %[[B:.+]]: tensor<4xi32>, %[[N:.+]]: index,
// CHECK: rota.collective (%{{.+}}, %[[J:.+]]) in (%{{.+}}, %[[N]]) shared_outs(%[[X:.+]] = %[[A]], %{{.+}} = %[[B]]) -> (tensor<?xf32>, tensor<4xi32>) {
// CHECK: rota.in_parallel {
// CHECK-NEXT: tensor.parallel_insert_slice %{{.+}} into %[[X]][%[[J]]]
// CHECK: } {note}

// FOLD-LABEL: func @two_results
// FOLD-SAME: (%[[A:.+]]: tensor<?xf32>, %{{.+}}: tensor<4xi32>, %[[N:.+]]: index,
// FOLD: rota.collective (%{{.+}}, %{{.+}}) in (4, %[[N]]) shared_outs(%{{[^ ]+}} = %[[A]]) -> (tensor<?xf32>) {
// FOLD-NOT: i32
// FOLD: } {note}
// FOLD-NEXT: tensor.dim %[[A]]
func.func @two_results(%a: tensor<?xf32>, %b: tensor<4xi32>, %n: index, %f: tensor<f32>, %k: tensor<i32>) -> (tensor<?xf32>, index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %r:2 = rota.collective (%i, %j) in (%c4, %n) shared_outs(%x = %a, %y = %b) -> (tensor<?xf32>, tensor<4xi32>) {
    rota.in_parallel {
      tensor.parallel_insert_slice %f into %x[%j] [1] [1] : tensor<f32> into tensor<?xf32>
      tensor.parallel_insert_slice %k into %y[%i] [1] [1] : tensor<i32> into tensor<4xi32>
    }
  } {note}
  %size = tensor.dim %r#0, %c0 : tensor<?xf32>
  return %r#0, %size : tensor<?xf32>, index
}

// FOLD-LABEL: func @idle_or_unused
// FOLD-NEXT: return %arg0
func.func @idle_or_unused(%a: tensor<4xf32>, %f: tensor<f32>) -> tensor<4xf32> {
  %idle = rota.collective (%i) in (-1) shared_outs(%x = %a) -> (tensor<4xf32>) {
    rota.in_parallel { tensor.parallel_insert_slice %f into %x[%i] [1] [1] : tensor<f32> into tensor<4xf32> }
  }
  %unused = rota.collective (%i) in (4) shared_outs(%x = %a) -> (tensor<4xf32>) {
    rota.in_parallel { tensor.parallel_insert_slice %f into %x[%i] [1] [1] : tensor<f32> into tensor<4xf32> }
  }
  return %idle : tensor<4xf32>
}

// FOLD-LABEL: func @stays_in_its_loop
// FOLD: scf.forall
// FOLD-NEXT: rota.collective
func.func @stays_in_its_loop(%a: tensor<4xf32>, %f: tensor<f32>, %out: tensor<8x4xf32>) -> tensor<8x4xf32> {
  %r = scf.forall (%t) in (8) shared_outs(%rows = %out) -> (tensor<8x4xf32>) {
    %row = rota.collective (%i) in (2) shared_outs(%x = %a) -> (tensor<4xf32>) {
      rota.in_parallel { tensor.parallel_insert_slice %f into %x[%i] [1] [1] : tensor<f32> into tensor<4xf32> }
    }
    scf.forall.in_parallel { tensor.parallel_insert_slice %row into %rows[%t, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<8x4xf32> }
  } {mapping = [#gpu.thread<x>]}
  return %r : tensor<8x4xf32>
}
