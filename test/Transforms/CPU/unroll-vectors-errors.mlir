// RUN: rota-opt %s --transform-interpreter --split-input-file --verify-diagnostics=only-expected

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    // expected-error @below {{cannot unroll the vectors: a vector needs at least one lane}}
    transform.rota.unroll_vectors %payload lanes 0 : (!op) -> ()
    transform.yield
  }
}

// -----

!op = !transform.any_op
!buffer = memref<?x?xf32>
func.func @f(%v: vector<128x132xf32>, %a: !buffer, %i: index) {
  vector.transfer_write %v, %a[%i, %i] : vector<128x132xf32>, !buffer
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    // expected-error @below {{a vector would become more than 4096 pieces}}
    transform.rota.unroll_vectors %payload lanes 4 : (!op) -> ()
    transform.yield
  }
}
