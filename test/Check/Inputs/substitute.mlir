// Puts @instead in the place of @f, so that a test can state any wrong kernel.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %f = transform.structured.match attributes {sym_name = "f"} in %payload : (!op) -> !op
    %instead = transform.structured.match attributes {sym_name = "instead"} in %payload : (!op) -> !op
    %old = transform.param.constant "old" -> !transform.any_param
    %new = transform.param.constant "f" -> !transform.any_param
    transform.annotate %f "sym_name" = %old : !op, !transform.any_param
    transform.annotate %instead "sym_name" = %new : !op, !transform.any_param
    transform.yield
  }
}
