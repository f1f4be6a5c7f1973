// RUN: rota-opt %s --convert-scf-to-openmp --rota-raise-openmp-loops --split-input-file --verify-diagnostics

func.func @reduction(%lower: index, %upper: index, %step: index, %x: f32) -> f32 {
  // expected-error @below {{with no reduction and no private variable}}
  %r = scf.parallel (%i) = (%lower) to (%upper) step (%step) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      %sum = arith.addf %a, %b : f32
      scf.reduce.return %sum : f32
    }
  }
  return %r : f32
}

// -----

func.func @no_loop(%a: memref<f32>, %x: f32) {
  // expected-error @below {{an 'omp.parallel' must hold one loop nest}}
  omp.parallel {
    memref.store %x, %a[] : memref<f32>
    omp.terminator
  }
  return
}
