// `--explain` says which rule took each kernel, with its knobs, and why earlier ones did not.

// RUN: rota apply %{workloads}/feed_forward.mlir --explain -D tile_rows=5 -o %t 2>&1 | FileCheck %s
// RUN: rota apply %{workloads}/feed_forward.mlir -D tile_rows=5 | diff - %t
// CHECK:      kernel 1: matmul 512x3072x768xf32 at feed_forward.mlir:57
// CHECK-NEXT:   with fill at feed_forward.mlir:56
// CHECK-NEXT:   with generic at feed_forward.mlir:60
// CHECK:        passed over by auto.plain_matmul: {{.*}} op.has_epilogue = 1
// CHECK:        taken by cpu/contraction.rule
// CHECK:          cpu/contraction.tile_rows = 5
// CHECK:      kernel 3: generic 512x768xf32 at feed_forward.mlir:11
// CHECK:        taken by cpu/reduce.rule
// CHECK-NOT:  kernel 4

// RUN: rota apply %{workloads}/matmul_64.mlir --explain -o %t 2>&1 | FileCheck %s --check-prefix=INCLUDED
// INCLUDED: taken by auto.plain_matmul, then cpu/matmul.rule

// RUN: rota apply %{workloads}/matmul_64.mlir -s none --explain -o %t 2>&1 | FileCheck %s --check-prefix=NONE
// NONE: the schedule has dispatched no kernel

// A user's rule goes first, and the library takes what it refuses, even after changing it.
// RUN: rota apply %{workloads}/feed_forward.mlir -s %s --explain -o %t 2>&1 | FileCheck %s --check-prefix=OWN
// OWN:      kernel 1
// OWN:        passed over by {{.*}}deep: "op.terms > 1000" is false
// OWN:        taken by cpu/contraction.rule
// OWN:      kernel 2
// OWN-NOT:    passed over
// OWN:        taken by {{.*}}deep

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @deep(%kernel: !op {transform.readonly}, %root: !op {transform.consumed}) {
    %tile, %loops = transform.rota.tile_together %root loops [0] sizes [8] : (!op) -> (!op, !op)
    transform.rota.describe<"op"> %tile : (!op) -> !transform.any_param
    transform.rota.require "op.terms > 1000"
    transform.yield
  }

  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    transform.rota.prefer_rules [@deep] {
      transform.include @"auto.__transform_main" failures(propagate) (%payload) : (!op) -> ()
    }
    transform.yield
  }
}
