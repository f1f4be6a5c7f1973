// Gives each launch its arena.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %launches = transform.structured.match ops{["gpu.launch"]} in %payload : (!op) -> !op
    transform.rota.plan_shared_memory %launches : (!op) -> !transform.param<i64>
    transform.yield
  }
}
