// Folds each chain of relayout ops into one `rota.gather` or one `rota.scatter`, and stops.
//
//   argument, pad, reshape, transpose, compute     =>   argument, gather, compute
//   compute, reshape, transpose, pad, return       =>   compute, gather of the padding, scatter, return
//
// A chain between two computations becomes a gather, unless it ends by updating a tensor in place.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    transform.rota.combine_source_layouts %payload : (!op) -> !op
    transform.rota.combine_result_layouts %payload : (!op) -> (!op, !op)
    transform.rota.combine_source_layouts %payload {anywhere} : (!op) -> !op
    transform.rota.combine_result_layouts %payload {anywhere} : (!op) -> (!op, !op)
    transform.yield
  }
}
