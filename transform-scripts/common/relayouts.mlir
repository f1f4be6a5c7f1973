// What the relayout scripts of all targets share.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // Returns a kernel for each chain of relayout ops, with the elementwise work in and around it.
  // Gathers come first, as they write in order. Views cost nothing, and parallel code has its schedule.
  transform.named_sequence @cut_kernels(%payload: !op {transform.readonly}) -> !op {
    transform.rota.combine_source_layouts %payload {anywhere, keep_views, skip_parallel} : (!op) -> !op
    transform.rota.combine_result_layouts %payload {anywhere, keep_views, skip_parallel} : (!op) -> (!op, !op)
    %roots, %producers = transform.rota.match_relayouts %payload : (!op) -> (!op, !op)
    %kernels = transform.rota.cut_kernels %roots absorbing %producers {producers_only} : (!op, !op) -> !op
    transform.yield %kernels : !op
  }

  // Passes over a kernel that is no relayout, or that already has its workers.
  transform.named_sequence @straighten(%root: !op {transform.consumed}) -> !op {
    transform.rota.describe<"op"> %root : (!op) -> !transform.any_param
    transform.rota.require "!op.in_parallel"
    %straight = transform.rota.straighten_relayout %root : (!op) -> !op
    transform.yield %straight : !op
  }
}
