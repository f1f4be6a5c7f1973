!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %modules = transform.structured.match ops{["gpu.module"]} in %payload : (!op) -> !op
    %binaries, %registers, %spills, %shared = transform.rota.attach_cubin %modules : (!op) -> (!op, !int, !int, !int)
    transform.yield
  }
}
