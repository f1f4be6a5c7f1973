// RUN: rota-opt %s --transform-interpreter --split-input-file --verify-diagnostics

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op) {
    // expected-error @below {{at column 4 of "1 +": expected a number, a string or a name}}
    transform.rota.eval "1 +" -> !transform.param<i64>
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op) {
    transform.rota.eval<"rows"> "4" -> !transform.param<i64>
    // expected-error @below {{unknown name 'row'; did you mean 'rows'?}}
    transform.rota.eval "row" -> !transform.param<i64>
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op) {
    // expected-error @below {{300 does not fit in 'i8'}}
    transform.rota.eval "300" -> !transform.param<i8>
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op) {
    transform.rota.eval<"rows"> "4" -> !transform.param<i64>
    // expected-error @below {{"rows > 8" is false for rows = 4}}
    transform.rota.require "rows > 8"
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op) {
    // expected-error @below {{expected a number, but "'yes'" is 'yes'}}
    transform.rota.require "'yes'"
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op) {
    // expected-error @below {{has results, so it needs every region}}
    %op = transform.rota.if "1" -> !transform.any_op {
      transform.yield %payload : !transform.any_op
    }
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op) {
    // expected-note @below {{refused because of this}}
    %none = transform.structured.match ops{["linalg.matmul"]} in %payload : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{cannot describe: expected one op, but the handle holds 0 ops}}
    transform.rota.describe<"op"> %none : (!transform.any_op) -> !transform.any_param
    transform.yield
  }
}

// -----

// expected-note @below {{refused because of this}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op) {
    // expected-error @below {{expected one linalg op, but found a 'builtin.module'}}
    transform.rota.eval_at_run_time "threads" at %payload : !transform.any_op -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @fill(%x: f32, %t: memref<?xf32>) {
  linalg.fill ins(%x : f32) outs(%t : memref<?xf32>)
  return
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op) {
    %fill = transform.structured.match ops{["linalg.fill"]} in %payload : (!transform.any_op) -> !transform.any_op
    transform.rota.eval_at_run_time<"n"> "size[0]" at %fill : !transform.any_op -> !transform.any_op
    // expected-error @below {{'n' is known only when the kernel runs}}
    transform.rota.require "n > 0"
    transform.yield
  }
}
