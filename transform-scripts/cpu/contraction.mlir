// Any contraction or convolution, whatever its name and its layout, with its epilogue. A convolution's input is
// the left operand, and is read in place.
//
//   forall batch, and share of the columns or the rows
//     for block of columns               the right operand's block is packed, and stays in L2
//       for tile of rows                 the left operand's strip stays in L1
//         for tile of columns, for terms the tile and its epilogue stay in registers
//
// A constant right operand is packed now. Narrow integers are multiplied several to a word.
!op = !transform.any_op
!int = !transform.param<i64>
!any = !transform.any_param
module attributes {transform.with_named_sequence} {
  transform.named_sequence @rule(%kernel: !op {transform.readonly}, %root: !op {transform.consumed}) {
    transform.rota.describe<"op"> %root : (!op) -> !any
    transform.rota.require "op.product.found && op.product.column >= 0 && op.vectorizes && !op.in_parallel"
    %right = transform.rota.eval<"right"> "op.product.right" -> !int
    %column = transform.rota.eval<"column"> "op.product.column" -> !int
    transform.rota.eval<"columns"> "known_or(op.product.columns, 4096)" -> !int
    transform.rota.eval<"rows"> "known_or(op.product.rows, 4096)" -> !int
    transform.rota.eval<"lanes"> "max(1, target.vector_bytes / op.widest_bytes)" -> !int
    transform.rota.eval<"registers"> "target.vector_registers" -> !int

    // The registers hold the tile, a row of the right operand, and one element of the left; on NEON, a column.
    transform.rota.eval<"needed"> "ceil_div(columns, lanes)" -> !int
    transform.rota.eval<"usual"> "rows <= 2 ? registers / 4 : registers / 8" -> !int
    transform.tune.knob<"tile_vectors"> options = {from = 1, to = 16} {default = "needed <= usual + 1 ? needed : ceil_div(needed, ceil_div(needed, usual))"} -> !int
    transform.rota.eval<"most_rows"> "clamp((registers - tile_vectors - 1) / (tile_vectors + (target.arch == 'aarch64')), 1, 12)" -> !int
    %tile_rows = transform.tune.knob<"tile_rows"> options = {from = 1, to = 32} {default = "ceil_div(rows, ceil_div(rows, most_rows))"} -> !int
    %width = transform.rota.eval<"width"> "tile_vectors * lanes" -> !int

    %packed = transform.rota.if "op.constant[right] && op.word_terms == 0" -> !op {
      %now, %none = transform.rota.pack_panels %root operand %right loop %column width %width : (!op, !int, !int, !int) -> (!op, !op)
      transform.yield %now : !op
    } else {
      %tall = transform.include @"cpu/skinny.split_off" failures(propagate) (%root) : (!op) -> !op
      transform.yield %tall : !op
    }
    %share = transform.include @share_out failures(propagate) (%packed, %width) : (!op, !int) -> !op
    %words = transform.rota.if "op.word_terms > 0" -> !op {
      %terms = transform.rota.eval "min(op.word_terms, target.dot_terms)" -> !int
      %grouped, %producers = transform.rota.group_terms %share by %terms : (!op, !int) -> (!op, !op)
      transform.yield %grouped : !op
    } else {
      %left = transform.rota.eval "op.product.left" -> !int
      %wide, %conversion = transform.rota.widen_input %share operand %left : (!op, !int) -> (!op, !op)
      transform.yield %wide : !op
    }
    // A small or narrow operand that already lies along the columns gains nothing from a copy.
    %packs = transform.rota.eval "(!op.constant[right] || op.word_terms > 0) && (op.inner_loop[right] != column || op.bytes[right] < op.widest_bytes || columns > width && known_or(op.terms, 4096) * columns * op.bytes[right] > target.l1_bytes / 2)" -> !int
    // A block's rows are too short for the hardware to prefetch.
    %below = transform.rota.eval "op.inner_loop[right] == column ? 8 * known_or(op.product.columns, 0) : 0" -> !int
    transform.include @block_for_cache failures(propagate) (%words, %tile_rows, %width, %packs, %below) : (!op, !int, !int, !int, !int) -> ()
    transform.include @"cpu/registers.everything" failures(propagate) (%kernel) : (!op) -> ()
    transform.yield
  }

  // Batches are shared first. Then come the columns, unless they balance badly: then each thread packs them all.
  transform.named_sequence @share_out(%product: !op {transform.consumed}, %width: !int {transform.readonly}) -> !op {
    transform.rota.describe<"op"> %product : (!op) -> !any
    %right = transform.rota.eval<"right"> "op.product.right" -> !int
    %column = transform.rota.eval<"column"> "op.product.column" -> !int
    %row = transform.rota.eval<"row"> "op.product.outer_row" -> !int
    transform.rota.eval<"width"> "width" with (width = %width : !int) -> !int
    transform.tune.knob<"thread_products"> options = {from = 1, to = 1000000000} {default = "100000"} -> !int
    transform.rota.eval_at_run_time<"work"> "iterations / thread_products" at %product : !op -> !op
    transform.rota.eval_at_run_time<"workers"> "work < 2 ? 1 : min(work, threads)" at %product : !op -> !op
    transform.rota.eval_at_run_time<"batches"> "iterations / (uses[right] * size[column] * terms)" at %product : !op -> !op
    transform.rota.eval_at_run_time<"parts"> "batches % workers == 0 || batches > 8 * workers ? 1 : workers" at %product : !op -> !op
    transform.rota.eval_at_run_time<"wide"> "round_up(ceil_div(size[column], parts), width)" at %product : !op -> !op
    // Packing a column costs about as much as 24 rows do.
    transform.rota.eval_at_run_time<"across"> "(uses[right] + 24) * min(wide, size[column]) <= (uses[right] / size[row] * ceil_div(size[row], parts) + 24) * size[column]" at %product : !op -> !op
    %rows = transform.rota.eval_at_run_time "across ? size[row] : ceil_div(size[row], parts)" at %product : !op -> !op
    %columns = transform.rota.eval_at_run_time "across ? wide : size[column]" at %product : !op -> !op
    %share, %threads = transform.rota.tile_together parallel %product loops [%row, %column] sizes [%rows, %columns] others of %right : (!op, !int, !int, !op, !op, !int) -> (!op, !op)
    transform.rota.if "known_or(op.iterations, 2 * thread_products) >= 2 * thread_products" {
      transform.rota.run_on_threads %threads : !op
    }
    transform.yield %share : !op
  }

  transform.named_sequence private @block_for_cache(%share: !op {transform.consumed}, %tile_rows: !int {transform.readonly},
                                                    %width: !int {transform.readonly}, %packs: !int {transform.readonly}, %below: !int {transform.readonly}) {
    transform.rota.describe<"op"> %share : (!op) -> !any
    %right = transform.rota.eval "op.product.right" -> !int
    %row = transform.rota.eval "op.product.row" -> !int
    %column = transform.rota.eval "op.product.column" -> !int
    %depth = transform.rota.eval<"depth"> "op.longest_reduction" -> !int
    %lanes = transform.rota.eval "max(1, target.vector_bytes / op.widest_bytes)" -> !int
    // A convolution's image comes from memory again for each block.
    transform.tune.knob<"block_bytes"> options = {from = 4096, to = 16777216, step = 4096} {default = "target.l2_bytes / (op.slides ? 2 : 4)"} -> !int
    // A sum is cut only if one panel would not fit, as the epilogue then takes a pass of its own.
    transform.rota.eval<"panel"> "max(1, known_or(op.terms, 1024)) * op.widest_bytes * width" with (width = %width : !int) -> !int
    transform.rota.eval<"cuts"> "panel > 2 * block_bytes && op.terms != '?' ? ceil_div(panel, block_bytes) : 1" -> !int
    %columns = transform.rota.eval "max(1, block_bytes * cuts / panel) * width" with (width = %width : !int) -> !int
    %block, %blocks = transform.rota.tile_together %share loops [%column] sizes [%columns] : (!op, !int, !int) -> (!op, !op)
    %part = transform.rota.if "cuts > 1" -> !op {
      %terms = transform.rota.eval "ceil_div(op.size[depth], cuts)" -> !int
      %slice, %slices = transform.rota.tile_together %block loops [%depth] sizes [%terms] {alone} : (!op, !int, !int) -> (!op, !op)
      transform.yield %slice : !op
    } else {
      transform.yield %block : !op
    }
    %ready = transform.rota.if "packs" with (packs = %packs : !int) -> !op {
      %packed, %copy = transform.rota.pack_panels %part operand %right loop %column width %width : (!op, !int, !int, !int) -> (!op, !op)
      transform.include @"cpu/registers.elementwise" failures(propagate) (%copy, %below) : (!op, !int) -> ()
      transform.yield %packed : !op
    } else {
      transform.yield %part : !op
    }
    transform.rota.tile_registers %ready loops [%row, %column, %depth] sizes [%tile_rows, %width, 1] vectors %column lanes %lanes : (!op, !int, !int, !int, !int, !int, !int, !int) -> ()
    transform.yield
  }

  transform.named_sequence @cut_kernels(%payload: !op {transform.readonly}) -> !op {
    %before = transform.include @"common/normalize.unscheduled" failures(propagate) (%payload) : (!op) -> !op
    %products = transform.rota.filter %before "op.product.found" : (!op) -> !op
    %roots = transform.rota.absorb_moves %products : (!op) -> !op
    %free = transform.include @"common/normalize.unscheduled" failures(propagate) (%payload) : (!op) -> !op
    %maps = transform.rota.filter %free "op.elementwise" : (!op) -> !op
    %kernels = transform.rota.cut_groups %roots absorbing %maps : (!op, !op) -> !op
    transform.yield %kernels : !op
  }

  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    transform.include @"common/normalize.structure" failures(propagate) (%payload) : (!op) -> ()
    %kernels = transform.include @cut_kernels failures(propagate) (%payload) : (!op) -> !op
    transform.rota.dispatch %kernels to [@"none.rule_if_empty", @rule, @"none.rule"] : (!op) -> !op
    transform.rota.inline_kernels %payload : !op
    transform.yield
  }
}
