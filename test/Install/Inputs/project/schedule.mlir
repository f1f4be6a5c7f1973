module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op {transform.readonly}) {
    transform.include @tile failures(propagate) (%payload) : (!transform.any_op) -> ()
    transform.yield
  }
}
