func.func @add(%a: f32, %b: f32) -> f32 {
  %sum = arith.addf %a, %b : f32
  return %sum : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !transform.any_op {transform.readonly}) {
    %sums = transform.structured.match ops{["arith.addf"]} in %payload : (!transform.any_op) -> !transform.any_op
    transform.example.commute %sums : !transform.any_op
    transform.yield
  }
}
