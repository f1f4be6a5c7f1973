// RUN: rota-opt %s --split-input-file --verify-diagnostics --rota-lower-streams

func.func @nested(%p: i1) {
  rota.streaming if %p {
    // expected-error @below {{cannot lie in another}}
    rota.streaming if %p {
    ^bb0:
    }
  }
  return
}

// -----

func.func @no_scope(%x: memref<4xf32>, %y: memref<4xf32>, %n: index) {
  // expected-error @below {{must lie in a 'rota.streaming', with only 'scf.for' and 'scf.if' between}}
  rota.stream %n from %x[%n] to %y[%n] : memref<4xf32>, memref<4xf32>
  return
}

// -----

func.func @parallel_loop_between(%x: memref<4xf32>, %y: memref<4xf32>, %n: index, %p: i1) {
  rota.streaming if %p {
    scf.forall (%i) in (4) {
      // expected-error @below {{must lie in a 'rota.streaming', with only 'scf.for' and 'scf.if' between}}
      rota.stream %n from %x[%i] to %y[%i] : memref<4xf32>, memref<4xf32>
    }
  }
  return
}

// -----

func.func @converts(%x: memref<4xf32>, %y: memref<4xi32>, %n: index, %p: i1) {
  rota.streaming if %p {
    // expected-error @below {{all of {source, dest} have same element type}}
    rota.stream %n from %x[%n] to %y[%n] : memref<4xf32>, memref<4xi32>
  }
  return
}

// -----

func.func @matrix(%x: memref<2x2xf32>, %y: memref<4xf32>, %n: index, %p: i1) {
  rota.streaming if %p {
    // expected-error @below {{operand #1 must be 1D memref}}
    rota.stream %n from %x[%n] to %y[%n] : memref<2x2xf32>, memref<4xf32>
  }
  return
}

// -----

%true = arith.constant true
// expected-error @below {{must lie in a function}}
rota.streaming if %true {
^bb0:
}
