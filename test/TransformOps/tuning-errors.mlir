// RUN: rota-opt %s --transform-interpreter --split-input-file --verify-diagnostics

func.func @outline(%a: tensor<?x8xf32>, %b: tensor<8x?xf32>) -> tensor<8x?xf32> {
  %t = linalg.transpose ins(%a : tensor<?x8xf32>) outs(%b : tensor<8x?xf32>) permutation = [1, 0]
  %m = linalg.map {math.exp} ins(%t : tensor<8x?xf32>) outs(%b : tensor<8x?xf32>)
  return %m : tensor<8x?xf32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op) {
    // expected-error @below {{the outline is ["linalg.transpose(?x8xf32, 8x?xf32) permutation=1,0", "linalg.map(8x?xf32, 8x?xf32) {math.exp}"]}}
    transform.rota.match_outline %payload [] : !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op) {
    // expected-note @below {{refused because of this}}
    %two = transform.merge_handles %payload, %payload : !transform.any_op
    // expected-note @below {{transform.foreach takes them one by one}}
    // expected-error @below {{cannot match}}
    transform.rota.match_outline %two [] : !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op) {
    // expected-error @below {{names @absent, which is no named sequence}}
    transform.rota.prefer_rules [@absent] {
    }
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @rule(%kernel: !transform.any_op {transform.readonly}, %root: !transform.any_op {transform.readonly}) {
    transform.yield
  }
  transform.named_sequence @__transform_main(%payload: !transform.any_op) {
    // expected-error @below {{needs rule @rule to take one op handle, the module, and to return nothing}}
    transform.rota.dispatch_functions %payload to [] else @rule : !transform.any_op
    transform.yield
  }
}

// -----

// expected-note @below {{refused because of this}}
func.func private @no_module()
module attributes {transform.with_named_sequence} {
  transform.named_sequence @rule(%module: !transform.any_op {transform.readonly}) {
    transform.yield
  }
  transform.named_sequence @__transform_main(%payload: !transform.any_op) {
    %function = transform.structured.match ops{["func.func"]} in %payload : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{cannot dispatch}}
    transform.rota.dispatch_functions %function to [] else @rule : !transform.any_op
    transform.yield
  }
}
