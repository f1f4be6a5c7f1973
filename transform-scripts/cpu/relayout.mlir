// A chain of relayout ops, with any elementwise work in it, as one pass over memory.
//
//   forall block of rows x columns       threads share them
//     for strip of columns, for rows     so that each column is read in order
//       for register tile
//         if interior                    plain vector loads, shuffles and stores
//         else                           the same, with masks
//       stream the strip's rows out      only if the result is too large for the caches
!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @rule(%kernel: !op {transform.readonly}, %root: !op {transform.consumed}) {
    %straight = transform.include @"common/relayouts.straighten" failures(propagate) (%root) : (!op) -> !op
    transform.rota.describe<"op"> %straight : (!op) -> !transform.any_param
    %total = transform.rota.eval "op.iterations" -> !transform.any_param
    transform.include @schedule failures(propagate) (%straight, %total) : (!op, !transform.any_param) -> ()
    transform.apply_patterns to %kernel {
      transform.apply_patterns.canonicalization
      transform.apply_patterns.rota.vector_math
    } {apply_cse} : !op
    transform.yield
  }

  // Takes a straight relayout. In a parallel loop, it stays on its thread.
  // It is a part of `total` elements, or '?', that nothing reads soon: a result, unlike a pack.
  transform.named_sequence @schedule(%straight: !op {transform.consumed}, %total: !transform.any_param {transform.readonly}) {
    transform.rota.describe<"op"> %straight : (!op) -> !transform.any_param
    transform.rota.eval<"bytes"> "max(1, op.relayout.bytes)" -> !int
    transform.rota.eval<"height"> "op.size[1] == '?' ? 1048576 : max(1, op.size[1])" -> !int
    transform.rota.eval<"width"> "op.size[2] == '?' ? 1048576 : max(1, op.size[2])" -> !int
    transform.rota.eval<"length"> "op.size[3] == '?' ? 1048576 : max(1, op.size[3])" -> !int

    // A register tile is a few vectors of a long run, or a square of short runs.
    transform.rota.eval<"native"> "op.relayout.vectorizes ? max(1, target.vector_bytes / bytes) : 1" -> !int
    %lanes = transform.tune.knob<"lanes"> options = [1, 2, 4, 8, 16, 32, 64] {default = "length < native ? min(native, 16) : native"} -> !int
    %tile_run = transform.rota.eval "length <= 8 * lanes ? length : 4 * lanes" -> !int
    %side = transform.rota.eval<"side"> "max(1, lanes / length)" -> !int
    %tile_rows = transform.rota.eval "op.relayout.transposes ? side : 1" -> !int

    // A strip's tile stays in L1. It reads whole cache lines, from few enough columns for the prefetchers.
    transform.tune.knob<"strip_bytes"> options = {from = 64, to = 16384, step = 64} {default = "4096"} -> !int
    %strip_run = transform.rota.eval<"strip_run"> "min(length, round_up(strip_bytes / bytes, 4 * lanes))" -> !int
    transform.rota.eval<"fits"> "max(1, strip_bytes / (strip_run * bytes))" -> !int
    transform.rota.eval<"line"> "op.relayout.transposes ? round_up(max(1, target.cache_line_bytes / (length * bytes)), side) : 1" -> !int
    transform.rota.eval<"across"> "round_up(max(fits / min(line, height), 128 / (length * bytes), 1), side)" -> !int
    %strip_columns = transform.rota.eval<"strip_columns"> "width <= 2 * across ? width : across" -> !int
    %strip_rows = transform.rota.eval<"strip_rows"> "max(line, round_down(fits / strip_columns, line))" -> !int

    %rows = transform.tune.knob<"block_rows"> options = {from = 1, to = 1048576} {default = "strip_rows * (strip_columns == width ? 64 : max(1, 1024 / strip_rows))"} -> !int
    %columns = transform.tune.knob<"block_columns"> options = {from = 1, to = 1048576} {default = "strip_columns * 16"} -> !int
    %run = transform.rota.eval "strip_run * 64" -> !int
    %block, %blocks = transform.rota.tile_relayout parallel %straight [1, %rows, %columns, %run] : (!op, !int, !int, !int) -> (!op, !op)
    transform.tune.knob<"thread_bytes"> options = {from = 1, to = 1000000000} {default = "131072"} -> !int
    transform.rota.if "!op.in_parallel && (op.iterations == '?' || op.iterations * bytes >= 2 * thread_bytes)" {
      transform.rota.run_on_threads %blocks : !op
    }
    %strip, %strips = transform.rota.tile_relayout %block [1, %strip_rows, %strip_columns, %strip_run] order [0, 2, 1, 3] : (!op, !int, !int, !int) -> (!op, !op)
    %above = transform.tune.knob<"stream_above"> options = {from = 0, to = 1000000000000} {default = "target.l3_bytes / 4"} -> !int
    transform.rota.describe<"strip"> %strip : (!op) -> !transform.any_param
    %streamed = transform.rota.if "strip.relayout.streams && total != 0 && (total == '?' || total * op.bytes[0] >= stream_above)" with (total = %total : !transform.any_param) -> !op {
      %buffered = transform.rota.stream_relayout %strip above %above : (!op, !int) -> !op
      transform.yield %buffered : !op
    } else {
      transform.yield %strip : !op
    }
    %tile, %loops = transform.rota.tile_relayout %streamed [1, %tile_rows, %side, %tile_run] order [0, 2, 1, 3] {overlap} : (!op, !int, !int, !int) -> (!op, !op)
    %interior, %border = transform.rota.split_interior %tile : (!op) -> (!op, !op)
    %tiles = transform.merge_handles %interior, %border : !op
    // Reads are fetched further down their column or, if that is short, in the next strip.
    // Columns that lie a round number of bytes apart crowd into a few of the caches' sets.
    transform.rota.eval<"column"> "height * length * bytes" -> !int
    transform.rota.eval<"crowded"> "op.size[1] != '?' && length * bytes < 64 && column % 256 == 0" -> !int
    %ahead = transform.tune.knob<"prefetch"> options = {from = 0, to = 1048576} {default = "!op.relayout.transposes ? 0 : crowded ? 64 : column <= 1024 ? column * strip_columns : max(128, 2 * length * bytes)"} -> !int
    transform.include @to_vectors failures(propagate) (%tiles, %lanes, %ahead) : (!op, !int, !int) -> ()
    transform.yield
  }

  // Where each lane would need its own divisions, a loop over the elements is as fast, and shorter.
  // Each choice multiplies the code, so with many a tile is one vector.
  transform.named_sequence private @to_vectors(%tiles: !op {transform.consumed}, %lanes: !int {transform.readonly}, %ahead: !int {transform.readonly}) {
    transform.foreach %tiles : !op {
    ^bb0(%tile: !op):
      transform.rota.describe<"tile"> %tile : (!op) -> !transform.any_param
      %step = transform.rota.eval "!tile.relayout.linear || tile.relayout.choices > 6" -> !int
      %run = transform.rota.eval "tile.relayout.linear ? step * lanes : 1" with (step = %step : !int, lanes = %lanes : !int) -> !int
      %part, %loops = transform.rota.tile_relayout %tile [%step, %step, %step, %run] : (!op, !int, !int, !int, !int) -> (!op, !op)
      transform.rota.if "tile.relayout.vectorizes" {
        transform.rota.vectorize_relayout %part lanes %lanes prefetch %ahead : (!op, !int, !int) -> ()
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
