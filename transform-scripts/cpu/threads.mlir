// When a CPU rule's parallel loop is worth its threads.
!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  // Tiles an op and its neighbours along two loops, and by 1 along its other parallel loops. Returns its tile.
  transform.named_sequence @share(%op: !op {transform.consumed}, %outer: !int {transform.readonly}, %rows: !int {transform.readonly},
                                  %inner: !int {transform.readonly}, %columns: !int {transform.readonly}) -> !op {
    transform.rota.describe<"op"> %op : (!op) -> !transform.any_param
    transform.tune.knob<"least_iterations"> options = {from = 1, to = 1000000000} {default = "32768"} -> !int
    %tile, %loop = transform.rota.tile_together parallel %op loops [%outer, %inner] sizes [%rows, %columns] others : (!op, !int, !int, !int, !int) -> (!op, !op)
    transform.rota.if "known_or(op.iterations, least_iterations) >= least_iterations" {
      transform.rota.run_on_threads %loop : !op
    }
    transform.yield %tile : !op
  }
}
