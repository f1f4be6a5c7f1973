// Refusals of the ops that prepare tiles on tensors.
// DEFINE: %{from} = not rota apply %s --entry-point

func.func @f(%a: tensor<?x8xf32>, %rows: tensor<?xf32>, %all: tensor<f32>, %buffer: memref<1xf32>, %x: f32) {
  %0 = linalg.reduce { arith.addf } ins(%a : tensor<?x8xf32>) outs(%rows : tensor<?xf32>) dimensions = [1] {sum}
  %1 = linalg.reduce { arith.subf } ins(%a : tensor<?x8xf32>) outs(%rows : tensor<?xf32>) dimensions = [1] {difference}
  %2 = linalg.reduce { arith.addf } ins(%a : tensor<?x8xf32>) outs(%all : tensor<f32>) dimensions = [0, 1] {total}
  linalg.fill {fill} ins(%x : f32) outs(%buffer : memref<1xf32>)
  return
}

!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @reduce(%op: !op {transform.consumed}, %width: !int {transform.readonly}) {
    %tile, %loop = transform.rota.tile_elements %op width %width : (!op, !int) -> (!op, !op)
    transform.rota.map_forall %loop to "warps" : !op
    transform.rota.reduce_in_warp %tile : !op
    transform.yield
  }

  // RUN: %{from} no_warp 2>&1 | FileCheck %s --check-prefix=WARP
  // WARP: cannot reduce in a warp: the op is not one warp's work
  transform.named_sequence @no_warp(%payload: !op {transform.readonly}) {
    %op = transform.structured.match attributes {sum} in %payload : (!op) -> !op
    transform.rota.reduce_in_warp %op : !op
    transform.yield
  }

  // RUN: %{from} two_rows -D rows=2 2>&1 | FileCheck %s --check-prefix=ROWS
  // ROWS: the op is no reduction to one element
  // RUN: %{from} two_rows -D rows=0 2>&1 | FileCheck %s --check-prefix=WIDTH
  // WIDTH: the width must be at least 1
  transform.named_sequence @two_rows(%payload: !op {transform.readonly}) {
    %op = transform.structured.match attributes {sum} in %payload : (!op) -> !op
    %rows = transform.tune.knob<"rows"> options = [0, 2] -> !int
    transform.include @reduce failures(propagate) (%op, %rows) : (!op, !int) -> ()
    transform.yield
  }

  // RUN: %{from} other -D op=0 2>&1 | FileCheck %s --check-prefix=ORDER
  // ORDER: the terms cannot be combined in any order
  // RUN: %{from} other -D op=1 2>&1 | FileCheck %s --check-prefix=SCALAR
  // SCALAR: the op's result has no dimension
  // RUN: %{from} other -D op=2 2>&1 | FileCheck %s --check-prefix=BUFFER
  // BUFFER: the op must compute one tensor, and do nothing else
  transform.named_sequence @other(%payload: !op {transform.readonly}) {
    %op = transform.tune.alternatives<"op"> -> !op {
      %0 = transform.structured.match attributes {difference} in %payload : (!op) -> !op
      transform.yield %0 : !op
    }, {
      %0 = transform.structured.match attributes {total} in %payload : (!op) -> !op
      transform.yield %0 : !op
    }, {
      %0 = transform.structured.match attributes {fill} in %payload : (!op) -> !op
      transform.yield %0 : !op
    }
    %one = transform.param.constant 1 : i64 -> !int
    transform.include @reduce failures(propagate) (%op, %one) : (!op, !int) -> ()
    transform.yield
  }

  // RUN: %{from} stage -D operand=0 2>&1 | FileCheck %s --check-prefix=BOUND
  // BOUND: dimension 0 of the input has no constant bound
  // RUN: %{from} stage -D operand=1 2>&1 | FileCheck %s --check-prefix=INPUT
  // INPUT: the op has no input 1
  transform.named_sequence @stage(%payload: !op {transform.readonly}) {
    %op = transform.structured.match attributes {sum} in %payload : (!op) -> !op
    %operand = transform.tune.knob<"operand"> options = [0, 1] -> !int
    transform.rota.stage_operand %op operand %operand : (!op, !int) -> !op
    transform.yield
  }

  // RUN: %{from} stage_gap 2>&1 | FileCheck %s --check-prefix=GAP
  // GAP: the gap is out of range
  transform.named_sequence @stage_gap(%payload: !op {transform.readonly}) {
    %op = transform.structured.match attributes {sum} in %payload : (!op) -> !op
    transform.rota.stage_operand %op operand 0 gap -1 : (!op) -> !op
    transform.yield
  }

  // RUN: %{from} stage_scalar 2>&1 | FileCheck %s --check-prefix=TENSOR
  // TENSOR: the input is no tensor
  transform.named_sequence @stage_scalar(%payload: !op {transform.readonly}) {
    %op = transform.structured.match attributes {fill} in %payload : (!op) -> !op
    transform.rota.stage_operand %op operand 0 : (!op) -> !op
    transform.yield
  }

  // RUN: %{from} map_twice 2>&1 | FileCheck %s --check-prefix=TWICE
  // TWICE: the loop is already mapped to something else
  transform.named_sequence @map_twice(%payload: !op {transform.readonly}) {
    %op = transform.structured.match attributes {sum} in %payload : (!op) -> !op
    %tile, %loop = transform.rota.tile_elements %op width 1 : (!op) -> (!op, !op)
    transform.rota.map_forall %loop to "warps" : !op
    transform.rota.map_forall %loop to "blocks" : !op
    transform.yield
  }

  // RUN: %{from} leftovers_of_an_op 2>&1 | FileCheck %s --check-prefix=SCOPE
  // SCOPE: the op is neither a function nor a module
  transform.named_sequence @leftovers_of_an_op(%payload: !op {transform.readonly}) {
    %op = transform.structured.match attributes {fill} in %payload : (!op) -> !op
    transform.rota.map_leftovers %op : !op
    transform.yield
  }
}
