// softmax(scores(Q, K)) V, with any elementwise work on the scores, such as a scale and a mask.
//
//   forall head, and block of queries    the queries lie along the vectors, so nothing is added across lanes
//     for block of keys                  the scores of that block stay in L1, and no others exist
//       scores, their maximum, their exponentials and their sum; then the product with V
!op = !transform.any_op
!int = !transform.param<i64>
!any = !transform.any_param
module attributes {transform.with_named_sequence} {
  transform.named_sequence @rule(%kernel: !op {transform.readonly}, %root: !op {transform.consumed}) {
    transform.rota.describe<"op"> %root : (!op) -> !any
    transform.rota.require "op.attention && op.vectorizes && op.query_loop >= 0 && !op.in_parallel"
    %query = transform.rota.eval<"query"> "op.query_loop" -> !int
    %weights = transform.rota.eval "query == op.product.row ? op.product.left : op.product.right" -> !int
    transform.rota.eval<"lanes"> "max(1, target.vector_bytes / op.widest_bytes)" -> !int
    transform.rota.eval<"needed"> "ceil_div(known_or(op.size[query], 4096), lanes)" -> !int
    transform.tune.knob<"query_vectors"> options = {from = 1, to = 8} {default = "ceil_div(needed, ceil_div(needed, target.vector_registers / 8))"} -> !int
    %queries = transform.rota.eval<"queries"> "query_vectors * lanes" -> !int
    %rows = transform.tune.knob<"tile_keys"> options = {from = 1, to = 16} {default = "(target.vector_registers - query_vectors - 1) / (query_vectors + (target.arch == 'aarch64'))"} -> !int
    transform.rota.eval<"length"> "max(1, known_or(op.terms, 4096))" -> !int
    %keys = transform.tune.knob<"keys"> options = {from = 1, to = 4096} {default = "ceil_div(length, ceil_div(length, max(1, 32768 / (queries * op.widest_bytes))))"} -> !int

    %block, %threads = transform.rota.tile_together parallel %root loops [%query] sizes [%queries] others of %weights : (!op, !int, !int, !int) -> (!op, !op)
    transform.rota.if "known_or(op.iterations, 100000) >= 100000" {
      transform.rota.run_on_threads %threads : !op
    }
    %scores = transform.rota.match_scores %block : (!op) -> !op
    %products = transform.rota.filter %scores "op.product.found && op.product.row >= 0" : (!op) -> !op
    transform.include @pack_queries failures(propagate) (%products, %queries) : (!op, !int) -> ()
    %loop = transform.rota.online_softmax %block block %keys along %query : (!op, !int, !int) -> !op
    transform.include @multiply failures(propagate) (%loop, %rows, %queries) : (!op, !int, !int) -> ()
    transform.include @"cpu/registers.everything" failures(propagate) (%kernel) : (!op) -> ()
    transform.yield
  }

  transform.named_sequence private @pack_queries(%products: !op {transform.consumed}, %queries: !int {transform.readonly}) {
    transform.foreach %products : !op {
    ^bb0(%product: !op):
      transform.rota.describe<"op"> %product : (!op) -> !any
      %left = transform.rota.eval "op.product.left" -> !int
      %row = transform.rota.eval "op.product.row" -> !int
      transform.rota.pack_panels %product operand %left loop %row width %queries : (!op, !int, !int, !int) -> (!op, !op)
    }
    transform.yield
  }

  transform.named_sequence private @multiply(%loop: !op {transform.readonly}, %rows: !int {transform.readonly}, %queries: !int {transform.readonly}) {
    %all = transform.structured.match interface{LinalgOp} in %loop : (!op) -> !op
    %products = transform.rota.filter %all "op.product.found && op.vectorizes" : (!op) -> !op
    transform.foreach %products : !op {
    ^bb0(%product: !op):
      transform.rota.describe<"op"> %product : (!op) -> !any
      %row = transform.rota.eval "op.product.row" -> !int
      %column = transform.rota.eval "op.product.column" -> !int
      %lanes = transform.rota.eval "max(1, target.vector_bytes / op.bytes[2])" -> !int
      transform.rota.tile_registers %product loops [%row, %column] sizes [%rows, %queries] vectors %column lanes %lanes : (!op, !int, !int, !int, !int, !int, !int) -> ()
    }
    transform.yield
  }

  // With few queries, the scores take no more room than the keys, and the vectors would be idle.
  transform.named_sequence @cut_kernels(%payload: !op {transform.readonly}) -> !op {
    %free = transform.include @"common/normalize.unscheduled" failures(propagate) (%payload) : (!op) -> !op
    %found = transform.rota.filter %free "op.attention && op.bytes[2] >= 4 && op.query_loop >= 0 && known_or(op.size[op.query_loop], 99) > 8" : (!op) -> !op
    %takes_epilogue = transform.param.constant 0 : i64 -> !int
    %kernels = transform.include @"common/attention.cut_kernels" failures(propagate) (%payload, %found, %takes_epilogue) : (!op, !op, !int) -> !op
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
