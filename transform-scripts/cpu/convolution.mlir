// A convolution whose result lies along its width, as in NCHW. Input and filter are both read in place.
// Other layouts, and images that are too narrow for the vectors, suit cpu/contraction.
//
//   forall image, and share of the lines
//     for a few lines, for vectors of the width      that patch of the input stays in the cache
//       for tile of filters, for terms               the tile and its epilogue stay in registers
!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @rule(%kernel: !op {transform.readonly}, %root: !op {transform.consumed}) {
    transform.rota.describe<"op"> %root : (!op) -> !transform.any_param
    transform.rota.require "op.product.found && op.slides && op.vectorizes && !op.in_parallel"
    transform.rota.require "op.product.column >= 0 && op.product.row >= 0 && op.fastest_loop == op.product.row"
    %lanes = transform.rota.eval<"lanes"> "max(1, target.vector_bytes / op.widest_bytes)" -> !int
    transform.rota.eval<"width"> "known_or(op.product.rows, 4 * lanes)" -> !int
    // Lanes past the width are idle, and a stride takes shuffles. With vectors of filters instead, a store costs
    // about as much as 100 terms.
    transform.rota.eval<"waste"> "round_up(width, lanes) - width + (op.product.row_stride > 1 ? width / 2 : 0)" -> !int
    transform.rota.require "op.product.columns != '?' && op.product.columns < lanes || waste * known_or(op.terms, 1) <= 100 * width"

    transform.rota.eval<"needed"> "ceil_div(width, lanes)" -> !int
    transform.rota.eval<"usual"> "target.vector_registers / 8" -> !int
    transform.tune.knob<"line_vectors"> options = {from = 1, to = 16} {default = "ceil_div(needed, ceil_div(needed, usual))"} -> !int
    %line = transform.rota.eval<"line"> "op.next_loop == op.product.column ? -1 : op.next_loop" -> !int
    %lines = transform.tune.knob<"tile_lines"> options = {from = 1, to = 16} {default = "line < 0 ? 1 : usual / line_vectors"} -> !int
    transform.rota.eval<"filters"> "known_or(op.product.columns, 4096)" -> !int
    transform.rota.eval<"most"> "clamp((target.vector_registers - 1) / (tile_lines * line_vectors) - 1, 1, 12)" -> !int
    %filters = transform.tune.knob<"tile_filters"> options = {from = 1, to = 32} {default = "ceil_div(filters, ceil_div(filters, most))"} -> !int
    %columns = transform.rota.eval "line_vectors * lanes" -> !int
    %place = transform.rota.eval "op.product.row" -> !int
    %filter = transform.rota.eval "op.product.column" -> !int
    %left = transform.rota.eval "op.product.left" -> !int
    %run = transform.rota.eval "line < 0 ? 4 * line_vectors * lanes : 1048576" -> !int

    %patch, %threads = transform.rota.tile_together parallel %root loops [%line, %place] sizes [%lines, %run] others of %left : (!op, !int, !int, !int, !int, !int) -> (!op, !op)
    transform.rota.if "known_or(op.iterations, 200000) >= 200000" {
      transform.rota.run_on_threads %threads : !op
    }
    transform.rota.tile_registers %patch loops [%line, %place, %filter] sizes [%lines, %columns, %filters] vectors %place lanes %lanes : (!op, !int, !int, !int, !int, !int, !int, !int, !int) -> ()
    transform.include @"cpu/registers.everything" failures(propagate) (%kernel) : (!op) -> ()
    transform.yield
  }

  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    transform.include @"common/normalize.structure" failures(propagate) (%payload) : (!op) -> ()
    %kernels = transform.include @"cpu/contraction.cut_kernels" failures(propagate) (%payload) : (!op) -> !op
    transform.rota.dispatch %kernels to [@"none.rule_if_empty", @rule, @"cpu/contraction.rule", @"cpu/reduce.rule"] : (!op) -> !op
    transform.rota.inline_kernels %payload : !op
    transform.yield
  }
}
