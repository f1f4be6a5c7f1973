!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %block, %k = transform.structured.tile_using_forall %matmul tile_sizes [0, 0, 32] : (!op) -> (!op, !op)
    %tile, %i = transform.rota.tile %block [8] : (!op) -> (!op, !op)
    transform.yield
  }
}
