!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %launches = transform.structured.match ops{["gpu.launch"]} in %payload : (!op) -> !op
    %module, %kernels, %calls = transform.rota.outline_launches %launches : (!op) -> (!op, !op, !op)
    transform.yield
  }
}
