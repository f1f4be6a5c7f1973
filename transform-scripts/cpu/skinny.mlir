// A contraction with few rows or few columns, such as a matrix-vector product. Its large operand is read once,
// in place and in order.
//
//   forall block of the long side
//     dot products      if the large operand lies along the sum: vectors of terms, added across at the end
//     scaled rows       if not: a few terms at a time, into a block of the result that stays in L1
!op = !transform.any_op
!int = !transform.param<i64>
!any = !transform.any_param
module attributes {transform.with_named_sequence} {
  transform.named_sequence @rule(%kernel: !op {transform.readonly}, %root: !op {transform.consumed}) {
    transform.rota.describe<"op"> %root : (!op) -> !any
    transform.rota.require "op.product.found && op.rank > op.reductions && op.vectorizes && !op.slides && !op.in_parallel"
    transform.rota.eval<"rows"> "known_or(op.product.all_rows, 4096)" -> !int
    transform.rota.eval<"columns"> "known_or(op.product.columns, 4096)" -> !int
    transform.rota.eval<"long_dots"> "op.inner_loop[0] == op.inner_loop[1] && known_or(op.terms, 0) >= 16 * max(rows, columns) && max(rows, columns) <= 64" -> !int
    // A constant is better packed, at no cost.
    transform.rota.require "columns <= 4 || (rows <= 8 || long_dots) && !op.constant[op.product.right]"
    transform.include @schedule failures(propagate) (%root) : (!op) -> ()
    transform.include @"cpu/registers.everything" failures(propagate) (%kernel) : (!op) -> ()
    transform.yield
  }

  // Where only the call tells how many rows there are, makes a version for a few. Returns the other version.
  transform.named_sequence @split_off(%product: !op {transform.consumed}) -> !op {
    transform.rota.describe<"op"> %product : (!op) -> !any
    %other = transform.rota.if "op.product.all_rows == '?' && op.product.column >= 0 && op.vectorizes && !op.slides && !op.in_parallel" -> !op {
      %is_thin = transform.rota.eval_at_run_time "uses[op.product.right] <= 4" at %product : !op -> !op
      %thin, %tall = transform.rota.make_versions %product if %is_thin : (!op, !op) -> (!op, !op)
      transform.include @schedule failures(propagate) (%thin) : (!op) -> ()
      transform.yield %tall : !op
    } else {
      transform.yield %product : !op
    }
    transform.yield %other : !op
  }

  // The rows are the short side, unless the columns are known to be fewer.
  transform.named_sequence @schedule(%product: !op {transform.consumed}) {
    transform.rota.describe<"op"> %product : (!op) -> !any
    transform.rota.eval<"tall"> "known_or(op.product.columns, 4096) < known_or(op.product.all_rows, 5)" -> !int
    transform.rota.eval<"large"> "tall ? op.product.left : op.product.right" -> !int
    %small = transform.rota.eval<"small"> "1 - large" -> !int
    %long = transform.rota.eval<"long"> "tall ? op.product.row : op.product.column" -> !int
    %short = transform.rota.eval "tall ? op.product.column : op.product.row" -> !int
    %depth = transform.rota.eval<"depth"> "op.longest_reduction" -> !int
    transform.rota.eval<"length"> "known_or(tall ? op.product.rows : op.product.columns, 4096)" -> !int
    transform.rota.eval<"few"> "known_or(tall ? op.product.columns : op.product.rows, 2)" -> !int
    %lanes = transform.rota.eval<"lanes"> "max(1, target.vector_bytes / op.widest_bytes)" -> !int
    %across = transform.rota.eval<"across"> "ceil_div(few, ceil_div(few, target.vector_registers / 4))" -> !int
    transform.rota.eval<"along"> "clamp((target.vector_registers - 2) / (across + 1), 1, 8)" -> !int
    %all = transform.rota.eval "1048576" -> !int

    transform.rota.if "op.inner_loop[large] == depth" {
      %rows = transform.tune.knob<"dot_rows"> options = {from = 1, to = 16} {default = "min(along, 4)"} -> !int
      %block = transform.rota.eval "dot_rows * ceil_div(4096, max(1, known_or(op.terms, 1024)))" -> !int
      %ready = transform.rota.if "op.inner_loop[small] != depth && known_or(op.terms, 99) > lanes" -> !op {
        %packed, %copy = transform.rota.pack_panels %product operand %small loop %depth width %lanes : (!op, !int, !int, !int) -> (!op, !op)
        transform.yield %packed : !op
      } else {
        transform.yield %product : !op
      }
      %tile = transform.include @"cpu/threads.share" failures(propagate) (%ready, %long, %block, %short, %all) : (!op, !int, !int, !int, !int) -> !op
      %terms = transform.rota.eval "lanes * clamp(8 / (across * min(dot_rows, length)), 1, 4)" -> !int
      transform.rota.tile_registers %tile loops [%long, %short, %depth] sizes [%rows, %across, %terms] vectors %depth lanes %lanes : (!op, !int, !int, !int, !int, !int, !int, !int, !int) -> ()
    } else {
      %width = transform.rota.eval<"width"> "lanes * min(along, 4)" -> !int
      %block = transform.rota.eval "round_up(ceil_div(length, round_up(ceil_div(length * few * op.widest_bytes, target.l1_bytes / 2), target.cores)), width)" -> !int
      %tile = transform.include @"cpu/threads.share" failures(propagate) (%product, %long, %block, %short, %all) : (!op, !int, !int, !int, !int) -> !op
      %terms = transform.tune.knob<"terms_at_once"> options = {from = 1, to = 1048576} {default = "length <= 2 * width || known_or(op.terms, 99) <= 32 ? 1048576 : few > 2 ? 16 : 8"} -> !int
      %step, %steps = transform.rota.tile_together %tile loops [%depth] sizes [%terms] {alone} : (!op, !int, !int) -> (!op, !op)
      transform.rota.tile_registers %step loops [%long, %short] sizes [%width, %across] vectors %long lanes %lanes : (!op, !int, !int, !int, !int, !int, !int) -> ()
    }
    transform.yield
  }

  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    transform.include @"common/normalize.structure" failures(propagate) (%payload) : (!op) -> ()
    %kernels = transform.include @"cpu/contraction.cut_kernels" failures(propagate) (%payload) : (!op) -> !op
    transform.rota.dispatch %kernels to [@"none.rule_if_empty", @rule, @"none.rule"] : (!op) -> !op
    transform.rota.inline_kernels %payload : !op
    transform.yield
  }
}
