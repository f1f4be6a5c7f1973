// A linalg op with no reduction: neighbouring threads write neighbouring vectors.
//
//   forall run of `width` elements      one for each thread of the grid
!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @rule(%kernel: !op {transform.readonly}, %root: !op {transform.consumed}) {
    transform.rota.describe<"op"> %root : (!op) -> !transform.any_param
    transform.rota.require "op.reductions == 0"
    %threads = transform.tune.knob<"threads"> options = {from = 32, to = 1024, step = 32} {default = "256"} -> !int
    %loop = transform.include @vectorize_runs failures(propagate) (%root) : (!op) -> !op
    transform.rota.run_on_threads %loop : !op
    transform.annotate %loop "rota.block_size" = %threads : !op, !int
    transform.include @"common/simplify.vectors" failures(propagate) (%kernel) : (!op) -> ()
    transform.rota.unroll_vectors %kernel : (!op) -> ()
    transform.yield
  }

  // Returns a forall with an iteration for each run: the widest vector that divides the rows, so that all are aligned.
  transform.named_sequence @vectorize_runs(%op: !op {transform.consumed}) -> !op {
    // Stock vectorization takes some gathers for contiguous loads.
    %gathers = transform.structured.match ops{["tensor.extract"]} in %op : (!op) -> !op
    %count = transform.num_associations %gathers : (!op) -> !int
    transform.rota.require "gathers == 0" with (gathers = %count : !int)

    transform.rota.describe<"op"> %op : (!op) -> !transform.any_param
    transform.rota.require "op.inner_loop[op.operands - 1] >= 0"
    transform.rota.eval<"row"> "op.size[op.inner_loop[op.operands - 1]]" -> !transform.any_param
    transform.rota.eval<"lanes"> "max(1, target.vector_bytes / max(1, op.bytes[0], op.bytes[op.operands - 1]))" -> !int
    %width = transform.rota.eval "row == '?' || row % 2 ? 1 : min(lanes, row % 4 ? 2 : row % 8 ? 4 : row % 16 ? 8 : 16)" -> !int
    %run, %loop = transform.rota.tile_elements %op width %width : (!op, !int) -> (!op, !op)
    %steps = transform.structured.match interface{LinalgOp} in %loop : (!op) -> !op
    transform.structured.vectorize %steps : !op
    transform.yield %loop : !op
  }
}
