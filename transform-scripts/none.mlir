// Leaves the payload as it is, for `finish` to lower plainly.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  // Takes any kernel, so it ends a list of rules.
  transform.named_sequence @rule(%kernel: !op {transform.readonly}, %root: !op {transform.readonly}) {
    transform.yield
  }

  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    transform.yield
  }
}
