// RUN: rota-opt %s --transform-interpreter --split-input-file --verify-diagnostics

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match ops{["func.func"]} in %payload : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{refused because of this}}
    // expected-note @below {{pass the module, or all of its functions}}
    // expected-error @below {{cannot bufferize: the handle is empty}}
    %bufferized = transform.rota.bufferize %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f() {
  // expected-note @below {{refused because of this}}
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match ops{["func.return"]} in %payload : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{pass the module, or all of its functions}}
    // expected-error @below {{cannot bufferize: the handle holds a 'func.return'}}
    %bufferized = transform.rota.bufferize %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f() attributes {chosen} {
  return
}

// expected-note @below {{refused because of this}}
func.func @g() {
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match attributes {chosen} in %payload : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{pass the module, or all of its functions}}
    // expected-error @below {{cannot bufferize: the handle leaves out 'g'}}
    %bufferized = transform.rota.bufferize %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%a: tensor<4xf32>) -> tensor<4xf32> {
  // expected-note @below {{refused because of this}}
  %r = math.exp %a : tensor<4xf32>
  return %r : tensor<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match ops{["func.func"]} in %payload : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{cannot bufferize: 'math.exp' has no form on buffers}}
    %bufferized = transform.rota.bufferize %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func private @g(tensor<4xf32>)

func.func @f(%a: tensor<4xf32>) {
  // expected-note @below {{refused because of this}}
  call @g(%a) : (tensor<4xf32>) -> ()
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match ops{["func.func"]} in %payload : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{cannot bufferize: the payload does not define 'g'}}
    %bufferized = transform.rota.bufferize %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
