// A chain of relayout ops, with any elementwise work in it, as one pass over memory.
//
//   forall block of rows x columns       threads share them; each stays in L2
//     for column, for row, for the run   so that the reads go in order
//       if interior                      plain vector loads, shuffles and stores
//       else                             the same, with masks
!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @rule(%kernel: !op {transform.readonly}, %root: !op {transform.consumed}) {
    %straight = transform.include @"common/relayouts.straighten" failures(propagate) (%root) : (!op) -> !op
    transform.include @schedule failures(propagate) (%straight) : (!op) -> ()
    transform.apply_patterns to %kernel { transform.apply_patterns.canonicalization } {apply_cse} : !op
    transform.yield
  }

  // Takes a straight relayout. In a parallel loop, it stays on its thread.
  transform.named_sequence @schedule(%straight: !op {transform.consumed}) {
    transform.rota.describe<"op"> %straight : (!op) -> !transform.any_param
    transform.rota.eval<"bytes"> "max(1, op.relayout.bytes)" -> !int
    transform.rota.eval<"native"> "op.relayout.vectorizes ? max(1, target.vector_bytes / bytes) : 1" -> !int
    transform.rota.eval<"length"> "op.size[3] == '?' ? 1048576 : max(1, op.size[3])" -> !int

    // A register tile is a few vectors of a long run, or a square of short runs.
    %lanes = transform.tune.knob<"lanes"> options = [1, 2, 4, 8, 16, 32, 64] {default = "length < native ? min(native, 16) : native"} -> !int
    transform.tune.knob<"unroll"> options = [1, 2, 4, 8] {default = "4"} -> !int
    %tile_run = transform.rota.eval<"tile_run"> "length <= lanes * unroll ? length : lanes * unroll" -> !int
    %side = transform.rota.eval<"side"> "max(1, lanes / length)" -> !int
    %tile_rows = transform.rota.eval "op.relayout.transposes ? side : 1" -> !int

    %rows = transform.tune.knob<"rows"> options = {from = 1, to = 65536} {default = "op.relayout.transposes ? 256 : 1"} -> !int
    %columns = transform.tune.knob<"columns"> options = {from = 1, to = 65536} {default = "op.relayout.transposes ? 128 : 64"} -> !int
    %run = transform.rota.eval "round_up(16384, tile_run)" -> !int

    %block, %blocks = transform.rota.tile_relayout parallel %straight [1, %rows, %columns, %run] : (!op, !int, !int, !int) -> (!op, !op)
    transform.tune.knob<"grain"> options = {from = 1, to = 1000000000} {default = "262144"} -> !int
    transform.rota.if "!op.in_parallel && (op.iterations == '?' || op.iterations * bytes >= 2 * grain)" {
      transform.rota.run_on_threads %blocks : !op
    }
    %tile, %loops = transform.rota.tile_relayout %block [1, %tile_rows, %side, %tile_run] order [0, 2, 1, 3] : (!op, !int, !int, !int) -> (!op, !op)
    %interior, %border = transform.rota.split_interior %tile : (!op) -> (!op, !op)
    %tiles = transform.merge_handles %interior, %border : !op
    transform.include @to_vectors failures(propagate) (%tiles, %lanes) : (!op, !int) -> ()
    transform.yield
  }

  // Where each lane would need its own divisions, a loop over the elements is as fast, and shorter.
  transform.named_sequence private @to_vectors(%tiles: !op {transform.consumed}, %lanes: !int {transform.readonly}) {
    transform.foreach %tiles : !op {
    ^bb0(%tile: !op):
      transform.rota.describe<"tile"> %tile : (!op) -> !transform.any_param
      %step = transform.rota.eval "!tile.relayout.linear" -> !int
      %part, %loops = transform.rota.tile_relayout %tile [%step, %step, %step, %step] : (!op, !int, !int, !int, !int) -> (!op, !op)
      transform.rota.if "tile.relayout.vectorizes" {
        transform.rota.vectorize_relayout %part lanes %lanes : (!op, !int) -> ()
      }
    }
    transform.yield
  }

  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %kernels = transform.include @"common/relayouts.cut_kernels" failures(propagate) (%payload) : (!op) -> !op
    transform.rota.dispatch %kernels to [@"none.rule_if_empty", @rule, @"none.rule"] : (!op) -> !op
    transform.rota.inline_kernels %payload : !op
    transform.yield
  }
}
