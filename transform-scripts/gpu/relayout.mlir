// A chain of relayout ops, with any elementwise work in it, as one pass over memory.
// Neighbouring threads read neighbouring elements, and write neighbouring elements.
//
//   forall short vector of the run       one for each thread of the grid
//
// or, where the runs are short and the reads cross the writes:
//
//   forall tile of rows x columns        one for each block
//     forall element, in read order      into shared memory
//     forall element, in write order     out of it
!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @rule(%kernel: !op {transform.readonly}, %root: !op {transform.consumed}) {
    %straight = transform.include @"common/relayouts.straighten" failures(propagate) (%root) : (!op) -> !op
    transform.include @schedule failures(propagate) (%straight) : (!op) -> ()
    transform.apply_patterns to %kernel { transform.apply_patterns.canonicalization } {apply_cse} : !op
    transform.yield
  }

  // Gives a straight relayout a grid.
  transform.named_sequence @schedule(%straight: !op {transform.consumed}) {
    transform.rota.describe<"op"> %straight : (!op) -> !transform.any_param
    %threads = transform.tune.knob<"block_threads"> options = {from = 32, to = 1024, step = 32} {default = "256"} -> !int
    transform.rota.eval<"length"> "op.size[3] == '?' ? 1024 : max(1, op.size[3])" -> !int
    transform.rota.eval<"run"> "length * op.relayout.bytes" -> !int
    transform.tune.knob<"tile_side"> options = [4, 8, 16, 32, 64] {default = "run < 4 ? 64 : run <= 32 ? 32 : 16"} -> !int
    // A short side is taken whole, so that the tile is contiguous there. Where it is thin, the other is long.
    transform.rota.eval<"short"> "run <= 8 ? 4 * tile_side : tile_side" -> !int
    transform.rota.eval<"width"> "op.size[2] != '?' && op.size[2] <= short ? max(1, op.size[2]) : tile_side" -> !int
    transform.rota.eval<"height"> "op.size[1] != '?' && op.size[1] <= (width > tile_side ? tile_side : short) ? max(1, op.size[1]) : tile_side" -> !int
    %rows = transform.rota.eval<"rows"> "max(height, tile_side * (tile_side / width))" -> !int
    %columns = transform.rota.eval<"columns"> "max(width, tile_side * (tile_side / height))" -> !int

    // A short run that does not fill its sectors would waste them. The tiles must fit, with their gaps.
    transform.rota.eval<"wastes"> "op.relayout.transposes && run < 96 && op.relayout.aligned_run * op.relayout.bytes % 32 != 0" -> !int
    %grid = transform.rota.if "wastes && 2 * rows * columns * length * op.relayout.transposed_bytes <= target.shared_bytes" -> !op {
      %blocks = transform.include @through_shared_memory failures(propagate) (%straight, %rows, %columns) : (!op, !int, !int) -> !op
      transform.yield %blocks : !op
    } else {
      %width = transform.rota.eval "min(op.relayout.aligned_run, max(1, target.vector_bytes / max(1, op.relayout.bytes)))" -> !int
      %run, %runs = transform.rota.tile_relayout parallel %straight [1, 1, 1, %width] : (!op, !int) -> (!op, !op)
      transform.rota.run_on_threads %runs : !op
      transform.include @to_vectors failures(propagate) (%run, %width) : (!op, !int) -> ()
      transform.yield %runs : !op
    }
    transform.annotate %grid "rota.block_size" = %threads : !op, !int
    transform.yield
  }

  transform.named_sequence private @through_shared_memory(%straight: !op {transform.consumed}, %rows: !int {transform.readonly}, %columns: !int {transform.readonly}) -> !op {
    %tile, %blocks = transform.rota.tile_relayout parallel %straight [1, %rows, %columns, 0] : (!op, !int, !int) -> (!op, !op)
    transform.rota.map_forall %blocks to "blocks" : !op

    %copy, %reader = transform.rota.stage_relayout %tile : (!op) -> (!op, !op)
    %copies = transform.include @versions failures(propagate) (%copy) : (!op) -> !op
    %readers = transform.include @versions failures(propagate) (%reader) : (!op) -> !op
    %read, %reads = transform.rota.tile_relayout parallel %copies [1, 1, 1, 1] order [0, 2, 1, 3] {fixed_counts} : (!op) -> (!op, !op)
    %write, %writes = transform.rota.tile_relayout parallel %readers [1, 1, 1, 1] {fixed_counts} : (!op) -> (!op, !op)
    %loops = transform.merge_handles %reads, %writes : !op
    transform.rota.map_forall %loops to "threads" : !op
    %elements = transform.merge_handles %read, %write : !op
    %one = transform.param.constant 1 : i64 -> !int
    transform.include @to_vectors failures(propagate) (%elements, %one) : (!op, !int) -> ()
    transform.yield %blocks : !op
  }

  transform.named_sequence private @versions(%tiles: !op {transform.consumed}) -> !op {
    %interior, %border = transform.rota.split_interior %tiles : (!op) -> (!op, !op)
    %versions = transform.merge_handles %interior, %border : !op
    transform.yield %versions : !op
  }

  transform.named_sequence @to_vectors(%tiles: !op {transform.consumed}, %lanes: !int {transform.readonly}) {
    %versions = transform.include @versions failures(propagate) (%tiles) : (!op) -> !op
    transform.foreach %versions : !op {
    ^bb0(%tile: !op):
      transform.rota.describe<"tile"> %tile : (!op) -> !transform.any_param
      transform.rota.if "tile.relayout.vectorizes" {
        transform.rota.vectorize_relayout %tile lanes %lanes : (!op, !int) -> ()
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
