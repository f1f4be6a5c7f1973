// Launches the loops of a payload on buffers, and tidies up for FileCheck.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    transform.rota.launch_foralls %payload : (!op) -> !op
    transform.apply_patterns to %payload { transform.apply_patterns.canonicalization } {apply_cse} : !op
    transform.yield
  }
}
