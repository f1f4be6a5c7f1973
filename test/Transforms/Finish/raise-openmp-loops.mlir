// RUN: rota-opt %s --convert-scf-to-openmp --rota-raise-openmp-loops | FileCheck %s --implicit-check-not omp.

// CHECK-LABEL: @grid(
// CHECK:       scf.forall (%[[I:.*]], %[[J:.*]]) = (0, 1) to (%arg1, %arg1) step (1, 2)
// CHECK:         memref.store %arg2, %arg0[%[[I]], %[[J]]]
// CHECK:       {mapping = [#rota.threads, #rota.threads]}
func.func @grid(%a: memref<?x?xf32>, %n: index, %x: f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%i, %j) = (%c0, %c1) to (%n, %n) step (%c1, %c2) {
    memref.store %x, %a[%i, %j] : memref<?x?xf32>
  }
  return
}
