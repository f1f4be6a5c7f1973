// Leaves the payload as it is, for `finish` to lower plainly.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // Takes any kernel, so it ends a list of rules.
  transform.named_sequence @rule(%kernel: !op {transform.readonly}, %root: !op {transform.readonly}) {
    transform.yield
  }

  // Takes a linalg op that has no iterations, and so nothing to tile.
  transform.named_sequence @rule_if_empty(%kernel: !op {transform.readonly}, %root: !op {transform.readonly}) {
    transform.rota.describe<"op"> %root : (!op) -> !transform.any_param
    transform.rota.require "op.iterations == 0"
    transform.yield
  }

  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    transform.yield
  }
}
