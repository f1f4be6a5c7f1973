// Any linalg op on tensors, as the last resort: threaded, in blocks that stay in the cache, and vectorized.
//
//   forall block of rows x columns       loops that the operands keep together count as one
//     for register tile                  the body is a whole chain of elementwise ops
!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @rule(%kernel: !op {transform.readonly}, %root: !op {transform.consumed}) {
    transform.rota.describe<"root"> %root : (!op) -> !transform.any_param
    transform.rota.require "root.fits_registers && !root.in_parallel"
    %merged = transform.include @merge_if_alone failures(propagate) (%kernel, %root) : (!op, !op) -> !op
    transform.rota.describe<"op"> %merged : (!op) -> !transform.any_param
    transform.tune.knob<"block_elements"> options = {from = 256, to = 1048576, step = 256} {default = "8192"} -> !int
    %inner = transform.rota.eval "op.reduces_rows ? -1 : op.fastest_loop" -> !int
    %outer = transform.rota.eval "op.crossing_loop < 0 ? op.next_loop : op.crossing_loop" -> !int
    %columns = transform.rota.eval<"columns"> "op.crossing_loop < 0 ? block_elements : 128" -> !int
    %rows = transform.rota.eval "max(1, block_elements / clamp(known_or(op.fastest_size, 512), 1, columns))" -> !int
    transform.include @"cpu/threads.share" failures(propagate) (%merged, %outer, %rows, %inner, %columns) : (!op, !int, !int, !int, !int) -> !op
    transform.include @"cpu/registers.everything" failures(propagate) (%kernel) : (!op) -> ()
    transform.yield
  }

  // A reshape would part the op from its neighbours.
  transform.named_sequence @merge_if_alone(%kernel: !op {transform.readonly}, %root: !op {transform.consumed}) -> !op {
    %all = transform.structured.match interface{TilingInterface} in %kernel : (!op) -> !op
    %computing = transform.rota.filter %all "op.name != 'linalg.fill'" : (!op) -> !op
    %count = transform.num_associations %computing : (!op) -> !int
    %merged = transform.rota.if "count <= 1" with (count = %count : !int) -> !op {
      %flat = transform.rota.merge_loops %root : (!op) -> !op
      transform.yield %flat : !op
    } else {
      transform.yield %root : !op
    }
    transform.yield %merged : !op
  }

  // Fills come last, as other kernels copy them in.
  transform.named_sequence @cut_kernels(%payload: !op {transform.readonly}) -> !op {
    %free = transform.include @"common/normalize.unscheduled" failures(propagate) (%payload) : (!op) -> !op
    %roots = transform.rota.filter %free "op.name != 'linalg.fill'" : (!op) -> !op
    %kernels = transform.rota.cut_groups %roots absorbing %free : (!op, !op) -> !op
    %fills = transform.include @"common/normalize.unscheduled" failures(propagate) (%payload) : (!op) -> !op
    %fill_kernels = transform.rota.cut_kernels %fills : (!op) -> !op
    %all = transform.merge_handles %kernels, %fill_kernels : !op
    transform.yield %all : !op
  }

  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    transform.include @"common/normalize.structure" failures(propagate) (%payload) : (!op) -> ()
    %kernels = transform.include @cut_kernels failures(propagate) (%payload) : (!op) -> !op
    transform.rota.dispatch %kernels to [@"none.rule_if_empty", @rule, @"none.rule"] : (!op) -> !op
    transform.rota.inline_kernels %payload : !op
    transform.yield
  }
}
