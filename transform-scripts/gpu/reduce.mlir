// A reduction along the rows of its first operand: each warp reads one row, and shuffles combine its lanes.
//
//   forall `warps` results              one for each block
//     forall result                     one for each warp
//       for every 32nd term             on each lane
!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @rule(%kernel: !op {transform.readonly}, %root: !op {transform.consumed}) {
    transform.rota.describe<"op"> %root : (!op) -> !transform.any_param
    transform.rota.require "op.reductions > 0 && op.inner_loop[0] == op.reduction_loop[op.reductions - 1]"
    transform.rota.require "op.size[op.inner_loop[0]] == '?' || op.size[op.inner_loop[0]] >= 16"
    // A convolution is no row reduction: its filter's rows run along the result.
    transform.rota.require "op.reductions == 1 || op.operands == 2"
    %warps = transform.tune.knob<"warps"> options = [1, 2, 4, 8, 16, 32] {default = "4"} -> !int

    %rows, %grid = transform.rota.tile_elements %root width %warps : (!op, !int) -> (!op, !op)
    %row, %block = transform.rota.tile_elements %rows width 1 : (!op) -> (!op, !op)
    transform.rota.map_forall %grid to "blocks" : !op
    transform.rota.map_forall %block to "warps" : !op
    transform.rota.reduce_in_warp %row : !op
    transform.yield
  }
}
