// RUN: rota-opt %s --transform-interpreter --split-input-file --verify-diagnostics

!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op) {
    %x = transform.param.constant -7 -> !int
    %y = transform.param.constant 2 -> !int
    %r:4 = transform.smt.constrain_params(%x, %y) : (!int, !int) -> (!int, !int, !int, !transform.param<i1>) {
    ^bb0(%a: !smt.int, %b: !smt.int):
      %quotient = smt.int.div %a, %b
      %remainder = smt.int.mod %a, %b
      %product = smt.int.mul %quotient, %b
      %again = smt.int.add %product, %remainder
      %same = smt.eq %again, %a : !smt.int
      smt.assert %same
      %less = smt.int.cmp lt %a, %b
      %size = smt.int.abs %a
      %gap = smt.int.sub %size, %b
      %chosen = smt.ite %less, %gap, %b : !smt.int
      %more = smt.not %less
      %implied = smt.implies %less, %more
      smt.yield %quotient, %remainder, %chosen, %implied : !smt.int, !smt.int, !smt.int, !smt.bool
    }
    %all = transform.merge_handles %r#0, %r#1, %r#2 : !int
    // expected-remark @below {{-4 : i64, 1 : i64, 5 : i64}}
    transform.debug.emit_param_as_remark %all : !int
    // expected-remark @below {{false}}
    transform.debug.emit_param_as_remark %r#3 : !transform.param<i1>
    transform.yield
  }
}

// -----

!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op) {
    %x = transform.param.constant 0 -> !int
    // A broken constraint is silenceable.
    transform.sequence %payload : !transform.any_op failures(suppress) {
    ^bb0(%root: !transform.any_op):
      transform.smt.constrain_params(%x) : (!int) -> () {
      ^bb0(%a: !smt.int):
        %quotient = smt.int.div %a, %a
      }
    }
    transform.smt.constrain_params(%x) : (!int) -> () {
    ^bb0(%a: !smt.int):
      %differ = smt.distinct %a, %a : !smt.int
      // expected-error @below {{this constraint does not hold for the params (0)}}
      smt.assert %differ
    }
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op) {
    transform.smt.constrain_params() : () -> () {
      // expected-error @below {{cannot evaluate 'smt.declare_fun'}}
      %free = smt.declare_fun : !smt.int
    }
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op) {
    %x = transform.param.constant "4" -> !transform.any_param
    // expected-error @below {{constraints take integers and Booleans}}
    transform.smt.constrain_params(%x) : (!transform.any_param) -> () {
    ^bb0(%a: !smt.int):
    }
    transform.yield
  }
}

// -----

!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op) {
    %x = transform.param.constant 4294967296 -> !int
    // expected-error @below {{result 0 does not fit in 'i64'}}
    %square = transform.smt.constrain_params(%x) : (!int) -> !int {
    ^bb0(%a: !smt.int):
      %product = smt.int.mul %a, %a
      smt.yield %product : !smt.int
    }
    transform.yield
  }
}
