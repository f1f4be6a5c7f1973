!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %block, %j, %k = transform.rota.tile %matmul [0, 128, 256] : (!op) -> (!op, !op, !op)
    %packed, %copy = transform.rota.pack_panels %block operand 1 loop 1 width 16 : (!op) -> (!op, !op)
    transform.rota.tile_registers %packed loops [0, 1] sizes [6, 16] vectors 1 lanes 8 : (!op) -> ()
    transform.include @"cpu/registers.everything" failures(propagate) (%payload) : (!op) -> ()
    transform.yield
  }
}
