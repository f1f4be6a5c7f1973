// A knob's value comes from -D, a binding, `selected`, the default, or the first option.

// RUN: rota apply %s | FileCheck %s --check-prefix=PLAIN
// PLAIN: test.computed = 24 : i64, test.first = 8 : i64, test.order = "rows", test.region = 0 : i64, test.selected = 2 : i64

// RUN: rota apply %s -D first=16 -D knobs.selected=3 -D computed=64 -D order=columns -D variant=1 | FileCheck %s --check-prefix=FLAGS
// FLAGS: test.computed = 64 : i64, test.first = 16 : i64, test.order = "columns", test.region = 1 : i64, test.selected = 3 : i64

// A default sees earlier knobs and the target, and rounds down to an option.
// RUN: rota apply %s -D first=16 | FileCheck %s --check-prefix=EARLIER
// EARLIER: test.computed = 32 : i64
// RUN: rota apply %s -t x86-64-v4 | FileCheck %s --check-prefix=TARGET
// TARGET: test.computed = 40 : i64

// RUN: rota apply %s --entry-point bound | FileCheck %s --check-prefix=BOUND
// BOUND: test.computed = 56 : i64, test.first = 8 : i64, test.order = "columns", test.region = 1 : i64, test.selected = 1 : i64
// RUN: rota apply %s --entry-point bound -D selected=3 | FileCheck %s --check-prefix=OVERRIDE
// OVERRIDE: test.selected = 3 : i64

// RUN: rota apply %s --entry-point binding_ends | FileCheck %s --check-prefix=PLAIN

!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence, rota.target = #rota.target<"x86-64-v3">} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %first = transform.tune.knob<"first"> options = [8, 16] -> !int
    %selected = transform.tune.knob<"selected"> = 2 from options = [1, 2, 3] {default = "3"} -> !int
    %computed = transform.tune.knob<"computed"> options = {from = 8, to = 64, step = 8} {default = "first + target.vector_bytes / 2 + 7"} -> !int
    %order = transform.tune.knob<"order"> options = ["rows", "columns"] -> !transform.any_param
    %region = transform.tune.alternatives<"variant"> -> !int {
      %zero = transform.param.constant 0 : i64 -> !int
      transform.yield %zero : !int
    }, {
      %one = transform.param.constant 1 : i64 -> !int
      transform.yield %one : !int
    }
    transform.annotate %payload "test.first" = %first : !op, !int
    transform.annotate %payload "test.selected" = %selected : !op, !int
    transform.annotate %payload "test.computed" = %computed : !op, !int
    transform.annotate %payload "test.order" = %order : !op, !transform.any_param
    transform.annotate %payload "test.region" = %region : !op, !int
    transform.yield
  }

  transform.named_sequence @bound(%payload: !op {transform.readonly}) {
    %size = transform.rota.eval "7 * 8" -> !int
    transform.rota.bind_knobs {selected = 3, order = "columns"} with (computed = %size : !int) {
      transform.rota.bind_knobs {selected = 1, variant = 1} {
        transform.include @__transform_main failures(propagate) (%payload) : (!op) -> ()
      }
    }
    transform.yield
  }

  transform.named_sequence @binding_ends(%payload: !op {transform.readonly}) {
    transform.include @bound failures(propagate) (%payload) : (!op) -> ()
    transform.include @__transform_main failures(propagate) (%payload) : (!op) -> ()
    transform.yield
  }
}
