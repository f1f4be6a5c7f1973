// RUN: rota-opt %s --rota-outline-threaded-loops --cse --split-input-file | FileCheck %s

// The constant is copied, and the other captures become arguments.
// CHECK-LABEL: func.func private @grid_threads(
// CHECK-SAME:    %[[BEGIN:.*]]: index, %[[END:.*]]: index, %[[ROWS:.*]]: index, %[[BUFFER:.*]]: memref<?x9xf32>)
// CHECK-SAME:    passthrough = ["rota-parallel"]
// CHECK:       %[[ONE:.*]] = arith.constant 1.0
// CHECK:       scf.for %[[I:.*]] = %[[BEGIN]] to %[[END]]
// CHECK:         %[[AT:.*]]:2 = affine.delinearize_index %[[I]] into (%[[ROWS]], 4)
// CHECK:         %[[SCALED:.*]] = arith.muli %[[AT]]#1, %c2
// CHECK:         %[[COLUMN:.*]] = arith.addi %[[SCALED]], %c1
// CHECK:         memref.store %[[ONE]], %[[BUFFER]][%[[AT]]#0, %[[COLUMN]]]
// CHECK-LABEL: func.func @grid(
// CHECK:       %[[ROWS:.*]] = arith.maxsi %arg1, %c0
// CHECK:       %[[COUNT:.*]] = arith.muli %[[ROWS]], %c4
// CHECK:       call @grid_threads(%c0, %[[COUNT]], %[[ROWS]], %arg0)
func.func @grid(%a: memref<?x9xf32>, %n: index) {
  %one = arith.constant 1.0 : f32
  scf.forall (%i, %j) = (0, 1) to (%n, 9) step (1, 2) {
    memref.store %one, %a[%i, %j] : memref<?x9xf32>
  } {mapping = [#rota.threads, #rota.threads]}
  return
}

// -----

// Only the outer loop is divided among threads.
// CHECK-LABEL: func.func private @nested_threads(
// CHECK:       scf.for
// CHECK:         scf.forall
// CHECK-LABEL: func.func @nested(
func.func @nested(%a: memref<4x4xindex>) {
  scf.forall (%i) in (4) {
    scf.forall (%j) in (4) {
      memref.store %i, %a[%i, %j] : memref<4x4xindex>
    } {mapping = [#rota.threads]}
  } {mapping = [#rota.threads]}
  return
}

// -----

// CHECK-LABEL: func.func @unmapped(
// CHECK:       call @rotaNumThreads() : () -> index
// CHECK-NEXT:  scf.forall
func.func @unmapped(%a: memref<?xindex>) {
  %n = rota.num_threads
  scf.forall (%i) in (%n) {
    memref.store %i, %a[%i] : memref<?xindex>
  }
  return
}
