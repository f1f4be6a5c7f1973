// RUN: rota-opt %s --transform-interpreter --split-input-file --verify-diagnostics

func.func @terminator() {
  // expected-note @below {{refused because of this}}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op) {
    %root = transform.structured.match ops{["func.return"]} in %payload : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{cannot cut a kernel: a 'func.return' cannot leave its block}}
    // expected-note @below {{a root is an op that computes}}
    transform.rota.cut_kernels %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @nested_roots(%n: index) {
  scf.for %i = %n to %n step %n {
    // expected-note @below {{refused because of this}}
    %sum = arith.addi %i, %i : index
  }
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op) {
    %roots = transform.structured.match ops{["scf.for", "arith.addi"]} in %payload : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{one root lies inside another}}
    transform.rota.cut_kernels %roots : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @cut_twice() {
  // expected-note @below {{refused because of this}}
  rota.kernel() : () -> () {}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op) {
    %kernel = transform.structured.match ops{["rota.kernel"]} in %payload : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{the root is already part of a kernel}}
    // expected-note @below {{inline that kernel first}}
    transform.rota.cut_kernels %kernel : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @inline_itself() {
  // expected-note @below {{refused because of this}}
  rota.kernel() : () -> () {}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op) {
    %kernel = transform.structured.match ops{["rota.kernel"]} in %payload : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{the handle holds a kernel itself}}
    // expected-note @below {{give the function or the module around it}}
    transform.rota.inline_kernels %kernel : !transform.any_op
    transform.yield
  }
}

// -----

func.func @no_rule() {
  // expected-note @below {{the kernel}}
  rota.kernel() : () -> () {}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @never(%kernel: !transform.any_op, %root: !transform.any_op) {
    // expected-note @below {{@never passed it over: "0" is false}}
    transform.rota.require "0"
    transform.yield
  }
  transform.named_sequence @__transform_main(%payload: !transform.any_op) {
    %kernel = transform.structured.match ops{["rota.kernel"]} in %payload : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{no rule takes a kernel}}
    transform.rota.dispatch %kernel to [@never] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @broken_rule() {
  rota.kernel() : () -> () {}
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @broken(%kernel: !transform.any_op, %root: !transform.any_op) {
    // expected-error @below {{division by zero}}
    transform.rota.require "1 / 0"
    transform.yield
  }
  transform.named_sequence @not_tried(%kernel: !transform.any_op, %root: !transform.any_op) {
    transform.debug.emit_remark_at %kernel, "tried" : !transform.any_op
    transform.yield
  }
  transform.named_sequence @__transform_main(%payload: !transform.any_op) {
    %kernel = transform.structured.match ops{["rota.kernel"]} in %payload : (!transform.any_op) -> !transform.any_op
    transform.rota.dispatch %kernel to [@broken, @not_tried] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// expected-note @below {{refused because of this}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op {transform.consumed}) {
    // expected-error @below {{expected kernels, as transform.rota.cut_kernels makes them, but found a 'builtin.module'}}
    transform.rota.dispatch %payload to [] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @one_argument(%kernel: !transform.any_op) {
    transform.yield
  }
  transform.named_sequence @__transform_main(%payload: !transform.any_op {transform.consumed}) {
    // expected-error @below {{to take two op handles, the kernel and its root}}
    transform.rota.dispatch %payload to [@one_argument] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @erased(%n: index) {
  %sum = arith.addi %n, %n : index
  return
}
module attributes {transform.with_named_sequence} {
  // expected-error @below {{this rule erased its kernel, or changed the ops around it}}
  transform.named_sequence @rule(%kernel: !transform.any_op {transform.readonly}, %root: !transform.any_op {transform.readonly}) {
    %function = transform.get_parent_op %kernel : (!transform.any_op) -> !transform.any_op
    transform.apply_dce to %function : !transform.any_op
    transform.yield
  }
  transform.named_sequence @__transform_main(%payload: !transform.any_op) {
    %root = transform.structured.match ops{["arith.addi"]} in %payload : (!transform.any_op) -> !transform.any_op
    %kernel = transform.rota.cut_kernels %root : (!transform.any_op) -> !transform.any_op
    transform.rota.dispatch %kernel to [@rule] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
