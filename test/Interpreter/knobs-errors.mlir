// DEFINE: %{from} = not rota apply %s --entry-point
!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @sizes(%payload: !op {transform.readonly}) {
    // RUN: %{from} sizes -D depth=12 2>&1 | FileCheck %s --check-prefix=STEP
    // STEP: knobs-errors.mlir:[[@LINE+1]]:{{.*}} '12' is not an option of knob 'knobs-errors.depth', which takes 8 to 56 step 8
    transform.tune.knob<"depth"> options = {start = 8, stop = 64, step = 8} -> !int
    transform.yield
  }

  transform.named_sequence @bound_outside(%payload: !op {transform.readonly}) {
    // RUN: %{from} bound_outside 2>&1 | FileCheck %s --check-prefix=BOUND
    // BOUND: knobs-errors.mlir:[[@LINE+1]]:{{.*}} '64' is not an option
    transform.rota.bind_knobs {depth = 64} {
      transform.include @sizes failures(propagate) (%payload) : (!op) -> ()
    }
    transform.yield
  }

  transform.named_sequence @bound_unknown(%payload: !op {transform.readonly}) {
    // RUN: %{from} bound_unknown 2>&1 | FileCheck %s --check-prefix=UNKNOWN
    // UNKNOWN: knobs-errors.mlir:[[@LINE+1]]:{{.*}} unknown knob 'depht'; did you mean 'knobs-errors.depth'?
    transform.rota.bind_knobs {depht = 8} {
      transform.include @sizes failures(propagate) (%payload) : (!op) -> ()
    }
    transform.yield
  }

  transform.named_sequence @ambiguous(%payload: !op {transform.readonly}) {
    // RUN: %{from} ambiguous -D mc=8 2>&1 | FileCheck %s --check-prefix=AMBIGUOUS
    // AMBIGUOUS: knob 'mc' is ambiguous; it could be knobs-errors.mc or cpu/matmul.mc
    transform.tune.knob<"mc"> options = [8] -> !int
    transform.include @"cpu/matmul.__transform_main" failures(propagate) (%payload) : (!op) -> ()
    transform.yield
  }

  transform.named_sequence @empty(%payload: !op {transform.readonly}) {
    // RUN: %{from} empty 2>&1 | FileCheck %s --check-prefix=EMPTY
    // EMPTY: knobs-errors.mlir:[[@LINE+1]]:{{.*}} has no options
    transform.tune.knob<"empty"> options = {from = 8, to = 4} -> !int
    transform.yield
  }

  transform.named_sequence @range(%payload: !op {transform.readonly}) {
    // RUN: %{from} range 2>&1 | FileCheck %s --check-prefix=RANGE
    // RANGE: knobs-errors.mlir:[[@LINE+1]]:{{.*}} must be {from = A, to = B, step = C}
    transform.tune.knob<"range"> options = {from = 1, to = 4, step = 0} -> !int
    transform.yield
  }

  transform.named_sequence @default(%payload: !op {transform.readonly}) {
    // RUN: %{from} default 2>&1 | FileCheck %s --check-prefix=DEFAULT
    // DEFAULT: knobs-errors.mlir:[[@LINE+1]]:{{.*}} target has no 'l1_byte'; did you mean 'l1_bytes'?
    transform.tune.knob<"default"> options = [1] {default = "target.l1_byte"} -> !int
    transform.yield
  }

  transform.named_sequence @open(%payload: !op {transform.readonly}) {
    // RUN: %{from} open 2>&1 | FileCheck %s --check-prefix=OPEN
    // OPEN: knobs-errors.mlir:[[@LINE+1]]:{{.*}} needs a value
    transform.tune.knob<"open"> options = "any size" -> !int
    transform.yield
  }
}
