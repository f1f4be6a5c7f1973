!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @tile(%payload: !op {transform.readonly}) {
    %op = transform.structured.match interface{LinalgOp} in %payload : (!op) -> !op
    %width = transform.tune.knob<"width"> options = [2, 4] -> !transform.param<i64>
    %tile, %loop = transform.rota.tile %op [%width] : (!op, !transform.param<i64>) -> (!op, !op)
    transform.yield
  }
}
