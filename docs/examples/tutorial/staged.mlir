!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %block, %blocks = transform.rota.tile parallel %matmul [32, 32] : (!op) -> (!op, !op)
    transform.rota.map_forall %blocks to "blocks" : !op
    %slice, %k = transform.rota.tile %block [0, 0, 16] : (!op) -> (!op, !op)
    %a = transform.rota.stage_operand %slice operand 0 : (!op) -> !op
    %b = transform.rota.stage_operand %slice operand 1 : (!op) -> !op
    %copy_a = transform.include @"gpu/elementwise.vectorize_runs" failures(propagate) (%a) : (!op) -> !op
    %copy_b = transform.include @"gpu/elementwise.vectorize_runs" failures(propagate) (%b) : (!op) -> !op
    %tile, %product = transform.rota.tile parallel %slice [4, 4] : (!op) -> (!op, !op)
    transform.structured.vectorize %tile : !op
    %loops = transform.merge_handles %copy_a, %copy_b, %product : !op
    transform.rota.map_forall %loops to "threads" : !op
    %lanes = transform.param.constant 4 : i64 -> !int
    transform.include @"common/simplify.register_tiles" failures(propagate) (%payload, %lanes) : (!op, !int) -> ()
    transform.yield
  }
}
