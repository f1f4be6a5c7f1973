// RUN: rota-opt %s --rota-lower-control-flow --canonicalize | FileCheck %s --implicit-check-not=scf.

func.func private @mark(index)

// The order of lowering does not show in the order of the blocks.
// CHECK-LABEL: func @in_order
// CHECK-SAME: %[[N:.*]]: index, %[[FLAG:.*]]: i1
// CHECK: ^[[FIRST:.*]](%[[I:.*]]: index):
// CHECK: cf.cond_br %[[FLAG]]
// CHECK: call @mark(%[[I]])
// CHECK: cf.br ^[[FIRST]](
// CHECK: call @mark(%[[N]])
// CHECK: ^[[SECOND:.*]](%[[J:.*]]: index):
// CHECK: call @mark(%[[J]])
// CHECK: cf.br ^[[SECOND]](
func.func @in_order(%n: index, %flag: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    scf.if %flag {
      func.call @mark(%i) : (index) -> ()
    }
  }
  func.call @mark(%n) : (index) -> ()
  // This becomes a parallel loop and a serial one on its way.
  scf.forall (%j) in (%n) {
    func.call @mark(%j) : (index) -> ()
  }
  return
}
