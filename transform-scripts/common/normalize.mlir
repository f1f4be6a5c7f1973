// Undoes the way in which a front end has cut the work into ops, so that rules can match by structure.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @structure(%payload: !op {transform.readonly}) {
    transform.apply_patterns to %payload {
      transform.apply_patterns.rota.fold_globals
      transform.apply_patterns.rota.drop_unit_dims
    } : !op
    // Before the fusion, which would copy a softmax's input into its steps.
    transform.apply_patterns to %payload { transform.apply_patterns.rota.raise_softmax } : !op
    transform.apply_patterns to %payload {
      transform.apply_patterns.rota.move_reshapes
      transform.apply_patterns.rota.fuse_elementwise
    } : !op
    transform.yield
  }

  // The linalg ops and softmaxes on tensors that no kernel and no parallel loop holds.
  transform.named_sequence @unscheduled(%payload: !op {transform.readonly}) -> !op {
    %all = transform.structured.match interface{TilingInterface} in %payload : (!op) -> !op
    %free = transform.rota.filter %all "op.structured && !op.in_kernel && !op.in_parallel" : (!op) -> !op
    transform.yield %free : !op
  }
}
