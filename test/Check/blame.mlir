// The check names the first step after which the kernel is wrong.

// RUN: rm -rf %t && split-file --leading-lines %s %t && cd %t
// DEFINE: %{check} = not rota check --unchecked -I . sums.mlir

//--- sums.mlir
func.func @sums(%a: tensor<8x8xf32>, %b: tensor<8x8xf32>) -> (tensor<8x8xf32>, tensor<8x8xf32>) {
  %empty = tensor.empty() : tensor<8x8xf32>
  %sum = linalg.add ins(%a, %b : tensor<8x8xf32>, tensor<8x8xf32>) outs(%empty : tensor<8x8xf32>) -> tensor<8x8xf32>
  %softmax = linalg.softmax dimension(1) ins(%b : tensor<8x8xf32>) outs(%empty : tensor<8x8xf32>) -> tensor<8x8xf32>
  return %sum, %softmax : tensor<8x8xf32>, tensor<8x8xf32>
}

//--- steps.mlir
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @split_rows(%op: !op {transform.consumed}) -> !op {
    %tile, %loop = transform.structured.tile_using_for %op tile_sizes [4, 0] : (!op) -> (!op, !op)
    transform.yield %tile : !op
  }
  transform.named_sequence @split_both(%op: !op {transform.consumed}) {
    %rows = transform.include @split_rows failures(propagate) (%op) : (!op) -> !op
    // GUILTY: steps.mlir:[[@LINE+1]]:{{.*}} error: 'transform.structured.tile_using_for' is the first step after which the kernel is wrong
    %tile, %loop = transform.structured.tile_using_for %rows tile_sizes [0, 4] : (!op) -> (!op, !op)
    // LOOP-SAME: (run 2 of 2)
    transform.yield
  }
}

//--- included.mlir
// The replays print nothing again.
// RUN: %{check} -s included.mlir 2> errors | grep "IR printer" | count 1
// RUN: FileCheck %s --check-prefixes=GUILTY,INCLUDED,EVIDENCE < errors
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %add = transform.structured.match ops{["linalg.add"]} in %root : (!op) -> !op
    %rows = transform.include @"steps.split_rows" failures(propagate) (%add) : (!op) -> !op
    transform.print %rows : !op
    %softmax = transform.structured.match ops{["linalg.softmax"]} in %root : (!op) -> !op
    // INCLUDED: included.mlir:[[@LINE+1]]:5: note: included from here
    transform.include @"steps.split_both" failures(propagate) (%softmax) : (!op) -> ()
    %generic = transform.structured.generalize %rows : (!op) -> !op
    transform.apply_cse to %root : !op
    transform.yield
  }
}

//--- loop.mlir
// The same step is right for the sum, and wrong for the softmax.
// RUN: %{check} -s loop.mlir 2>&1 | FileCheck %s --check-prefixes=GUILTY,LOOP,EVIDENCE
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.add", "linalg.softmax"]} in %root : (!op) -> !op
    transform.foreach %ops : !op {
    ^bb0(%op: !op):
      transform.include @"steps.split_both" failures(propagate) (%op) : (!op) -> ()
    }
    transform.yield
  }
}

//--- alternatives.mlir
// A wrong step that was taken back is not to blame.
// RUN: %{check} -s alternatives.mlir 2>&1 | FileCheck %s --check-prefixes=ALTERNATIVE,EVIDENCE
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    transform.alternatives %function : !op {
    ^bb0(%draft: !op):
      %softmax = transform.structured.match ops{["linalg.softmax"]} in %draft : (!op) -> !op
      transform.include @"steps.split_both" failures(propagate) (%softmax) : (!op) -> ()
      transform.match.operation_name %draft ["scf.for"] : !op
    }, {
    ^bb0(%draft: !op):
      %softmax = transform.structured.match ops{["linalg.softmax"]} in %draft : (!op) -> !op
      %rows = transform.include @"steps.split_rows" failures(propagate) (%softmax) : (!op) -> !op
      // ALTERNATIVE: alternatives.mlir:[[@LINE+1]]:{{.*}} error: {{.*}} is the first step
      %tile, %loop = transform.structured.tile_using_for %rows tile_sizes [0, 2] : (!op) -> (!op, !op)
      transform.apply_cse to %draft : !op
    }
    transform.yield
  }
}
// EVIDENCE:      sums.mlir:10:14: note: the step acted on this payload op, 'linalg.softmax'
// EVIDENCE:      sums.mlir:7:1: error: mismatch: 'result1' differs
// EVIDENCE-NEXT: [0, 0]: got

//--- unrunnable.mlir
// No kernel can be made while the function has another name.
// RUN: %{check} -s unrunnable.mlir 2>&1 | FileCheck %s --check-prefix=RANGE
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!op) -> !op
    %softmax = transform.structured.match ops{["linalg.softmax"]} in %root : (!op) -> !op
    %other = transform.param.constant "other" -> !transform.any_param
    %own = transform.param.constant "sums" -> !transform.any_param
    transform.annotate %function "sym_name" = %other : !op, !transform.any_param
    %tile, %loop = transform.structured.tile_using_for %softmax tile_sizes [0, 2] : (!op) -> (!op, !op)
    transform.annotate %function "sym_name" = %own : !op, !transform.any_param
    // RANGE: unrunnable.mlir:[[@LINE-1]]:5: error: 'transform.annotate' is the first step
    // RANGE: unrunnable.mlir:[[@LINE-4]]:5: note: the cause may lie as early as this step, 2 before it
    transform.yield
  }
}

//--- divide.mlir
// A trap has its step in every command that runs the kernel.
// RUN: not rota check --unchecked divide.mlir --function padded 2>&1 | FileCheck %s --check-prefix=TRAP
// RUN: not rota bench --unchecked divide.mlir --function padded 2>&1 | FileCheck %s --check-prefix=TRAP
// RUN: not rota run --unchecked divide.mlir --function padded -o out.npy 2>&1 | FileCheck %s --check-prefix=TRAP
// RUN: not test -e out.npy
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %div = transform.structured.match ops{["linalg.div"]} in %root : (!transform.any_op) -> !transform.any_op
    %generic = transform.structured.generalize %div : (!transform.any_op) -> !transform.any_op
    // TRAP: divide.mlir:[[@LINE+1]]:{{.*}} error: 'transform.structured.pad' is the first step after which the kernel
    %padded:3 = transform.structured.pad %generic pad_to_multiple_of [8] {padding_dimensions = [0], padding_values = [0 : i32, 0 : i32, 0 : i32]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.apply_cse to %root : !transform.any_op
    transform.yield
  }
}
// TRAP: error: crashed while running the scheduled kernel: integer division by zero
func.func @padded(%a: tensor<6xi32>, %b: tensor<6xi32>) -> tensor<6xi32> {
  %empty = tensor.empty() : tensor<6xi32>
  %quotient = linalg.div ins(%a, %b : tensor<6xi32>, tensor<6xi32>) outs(%empty : tensor<6xi32>) -> tensor<6xi32>
  return %quotient : tensor<6xi32>
}

// RUN: not rota run --unchecked divide.mlir --function own_fault 2>&1 | FileCheck %s --check-prefix=OWN --implicit-check-not="first step"
// OWN: error: crashed while running the scheduled kernel
// OWN: note: no step is to blame
func.func @own_fault(%a: i32) {
  llvm.intr.trap
  return
}
