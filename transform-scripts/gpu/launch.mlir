// Moves all work on buffers to the GPU. `finish` includes it, after whatever a schedule has launched itself.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @everything(%payload: !op {transform.readonly}) {
    // The schedule's own loops go first, so that those with no block around them take their neighbours along.
    transform.rota.launch_foralls %payload : (!op) -> !op
    transform.rota.map_leftovers %payload : !op
    transform.rota.launch_foralls %payload : (!op) -> !op
    %launches = transform.structured.match ops{["gpu.launch"]} in %payload : (!op) -> !op
    transform.rota.plan_shared_memory %launches : (!op) -> !transform.param<i64>
    transform.yield
  }
}
