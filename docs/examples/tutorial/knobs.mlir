!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %width = transform.tune.knob<"width"> = 128 from options = [32, 64, 128, 256] -> !int
    %depth = transform.tune.knob<"depth"> = 256 from options = [128, 256, 512, 1024] -> !int
    %share, %threads = transform.rota.tile parallel %matmul [0, 512] : (!op) -> (!op, !op)
    transform.rota.run_on_threads %threads : !op
    %block, %j, %k = transform.rota.tile %share [0, %width, %depth] : (!op, !int, !int) -> (!op, !op, !op)
    %packed, %copy = transform.rota.pack_panels %block operand 1 loop 1 width 16 : (!op) -> (!op, !op)
    transform.rota.tile_registers %packed loops [0, 1] sizes [6, 16] vectors 1 lanes 8 : (!op) -> ()
    transform.include @"cpu/registers.everything" failures(propagate) (%payload) : (!op) -> ()
    transform.yield
  }
}
