!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    transform.rota.tile_registers %matmul loops [0, 1] sizes [6, 16] vectors 1 lanes 8 : (!op) -> ()
    transform.yield
  }
}
