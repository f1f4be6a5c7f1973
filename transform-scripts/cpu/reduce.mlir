// Reductions over any dimension, softmax and pooling, with the ops around them that share their rows,
// as in a layer normalization.
//
//   forall block of rows
//     for a few rows                     every op runs on them while they are in L1
//
// Where the reduction runs across the rows, a block is a range of columns, and its totals stay in L1.
// One long sum is cut into parts for the threads.
!op = !transform.any_op
!int = !transform.param<i64>
!any = !transform.any_param
module attributes {transform.with_named_sequence} {
  transform.named_sequence @rule(%kernel: !op {transform.readonly}, %root: !op {transform.consumed}) {
    transform.rota.describe<"op"> %root : (!op) -> !any
    transform.rota.require "op.structured && op.reductions > 0 && !op.in_parallel"
    transform.rota.if "op.reorders && op.vectorizes && op.results == 1 && op.reductions == op.rank" {
      transform.include @sum_in_parts failures(propagate) (%kernel, %root) : (!op, !op) -> ()
    } else {
      transform.include @block_rows failures(propagate) (%root) : (!op) -> ()
    }
    %softmaxes = transform.structured.match ops{["linalg.softmax"]} in %kernel : (!op) -> !op
    %steps:4 = transform.rota.expand_softmax %softmaxes : (!op) -> (!op, !op, !op, !op)
    // While the arithmetic runs on rows in L1, the next ones arrive.
    %ahead = transform.tune.knob<"rows_ahead"> options = {from = 0, to = 65536} {default = "op.reduces_rows && op.next_loop >= 0 ? clamp(2 * known_or(op.terms, 1024), 1024, 16384) : 0"} -> !int
    transform.include @"cpu/registers.with_prefetches" failures(propagate) (%kernel, %ahead) : (!op, !int) -> ()
    transform.yield
  }

  transform.named_sequence private @sum_in_parts(%kernel: !op {transform.readonly}, %root: !op {transform.consumed}) {
    %flat = transform.include @"cpu/elementwise.merge_if_alone" failures(propagate) (%kernel, %root) : (!op, !op) -> !op
    transform.rota.describe<"op"> %flat : (!op) -> !any
    transform.rota.if "op.rank == 1 && op.terms != '?' && op.terms >= 262144 && !op.has_indices" {
      %fill, %part, %total, %parts = transform.structured.tile_reduction_using_forall %flat by num_threads = [64] : (!op) -> (!op, !op, !op, !op)
      transform.rota.run_on_threads %parts : !op
    }
    transform.yield
  }

  transform.named_sequence private @block_rows(%root: !op {transform.consumed}) {
    transform.rota.describe<"op"> %root : (!op) -> !any
    transform.tune.knob<"block_terms"> options = {from = 256, to = 1048576, step = 256} {default = "16384"} -> !int
    %next = transform.rota.eval "op.next_loop" -> !int
    %fastest = transform.rota.eval "op.reduces_rows ? -1 : op.fastest_loop" -> !int
    transform.rota.eval<"terms"> "max(1, known_or(op.terms, 1024))" -> !int
    transform.rota.if "op.reduces_rows" {
      %few = transform.tune.knob<"rows_at_once"> options = [1, 2, 4, 8, 16] {default = "op.name != 'linalg.softmax' && !op.reorders ? 16 : 1024 / terms"} -> !int
      %rows = transform.rota.eval "round_up(ceil_div(block_terms, terms), rows_at_once)" -> !int
      %block = transform.include @"cpu/threads.share" failures(propagate) (%root, %next, %rows, %fastest, %rows) : (!op, !int, !int, !int, !int) -> !op
      transform.rota.tile_together %block loops [%next] sizes [%few] : (!op, !int, !int) -> (!op, !op)
    } else {
      // Each thread gets columns of its own, unless there are rows to share.
      transform.rota.eval<"length"> "max(1, known_or(op.fastest_size, 4096))" -> !int
      %columns = transform.rota.eval<"columns"> "clamp(round_up(length / (op.next_loop < 0 ? target.cores : 1), 64), 64, op.name == 'linalg.softmax' ? 256 : 2048)" -> !int
      %rows = transform.rota.eval "op.slides ? round_up(ceil_div(block_terms, terms * min(length, columns)), 8) : ceil_div(block_terms, terms * min(length, columns))" -> !int
      %block = transform.include @"cpu/threads.share" failures(propagate) (%root, %next, %rows, %fastest, %columns) : (!op, !int, !int, !int, !int) -> !op
      transform.rota.if "op.fits_registers && !op.slides && op.reductions == 1 && terms > 32 && length > 128" {
        %depth = transform.rota.eval "op.longest_reduction" -> !int
        transform.rota.tile_together %block loops [%depth] sizes [8] {alone} : (!op, !int) -> (!op, !op)
      }
    }
    transform.yield
  }

  transform.named_sequence @cut_kernels(%payload: !op {transform.readonly}) -> !op {
    %free = transform.include @"common/normalize.unscheduled" failures(propagate) (%payload) : (!op) -> !op
    %roots = transform.rota.filter %free "op.reductions > 0" : (!op) -> !op
    %kernels = transform.rota.cut_groups %roots absorbing %free : (!op, !op) -> !op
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
