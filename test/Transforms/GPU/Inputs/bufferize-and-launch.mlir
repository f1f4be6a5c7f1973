// Launches the loops of a payload on tensors, and tidies up for FileCheck.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.consumed}) {
    %buffers = transform.include @"finish.to_buffers" failures(propagate) (%payload) : (!op) -> !op
    transform.rota.launch_foralls %buffers : (!op) -> !op
    transform.apply_patterns to %buffers { transform.apply_patterns.canonicalization } {apply_cse} : !op
    transform.yield
  }
}
