// Options of any type can be told apart and selected, also in a matcher.

// RUN: rota apply %s | FileCheck %s --check-prefix=FIRST
// FIRST: test.dense = 4 : i32, test.flag = true, test.real = 1.000000e-01 : f32

// RUN: rota apply %s -D real=1.0000002 -D flag=0 -D dense=8 | FileCheck %s --check-prefix=OTHER
// OTHER: test.dense = 8 : i32, test.flag = false, test.real = 1.00000019{{[0-9]*}} : f64
// RUN: rota apply %s -D real=1e-1 -D flag=true | FileCheck %s --check-prefix=FIRST

// RUN: not rota apply %s -D real=1 2>&1 | FileCheck %s --check-prefix=REAL
// REAL: '1' is not an option of knob 'knob-options.real', which takes 0.1, 1.0000001, 1.0000002, 250
// RUN: not rota apply %s -D dense=7 2>&1 | FileCheck %s --check-prefix=DENSE
// DENSE: '7' is not an option of knob 'knob-options.dense', which takes 4, 8

!op = !transform.any_op
!param = !transform.any_param
module attributes {transform.with_named_sequence} {
  transform.named_sequence @match(%op: !op {transform.readonly}) -> !param {
    %dense = transform.tune.knob<"dense"> options = array<i32: 4, 8> -> !param
    transform.yield %dense : !param
  }

  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %real = transform.tune.knob<"real"> options = [0.1 : f32, 1.0000001, 1.0000002, 250.0] -> !param
    %flag = transform.tune.knob<"flag"> options = array<i1: true, false> -> !param
    %dense = transform.collect_matching @match in %payload : (!op) -> !param
    transform.annotate %payload "test.real" = %real : !op, !param
    transform.annotate %payload "test.flag" = %flag : !op, !param
    transform.annotate %payload "test.dense" = %dense : !op, !param
    transform.yield
  }
}
