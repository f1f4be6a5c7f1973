// Sets the constants of puppet.mlir.
!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %spins = transform.structured.match attributes {spins} in %payload : (!op) -> !op
    %count = transform.tune.knob<"spins"> options = {from = 1, to = 1000000000000000} {default = "200000"} -> !int
    transform.annotate %spins "value" = %count : !op, !int
    transform.tune.alternatives<"fault"> {
      transform.yield
    }, {
      %factor = transform.structured.match attributes {factor} in %payload : (!op) -> !op
      %other = transform.param.constant 4 -> !int
      transform.annotate %factor "value" = %other : !op, !int
      transform.yield
    }, {
      %offset = transform.structured.match attributes {offset} in %payload : (!op) -> !op
      %beyond = transform.param.constant 4 -> !int
      transform.annotate %offset "value" = %beyond : !op, !int
      transform.yield
    }, {
      %endless = transform.param.constant 1000000000000000 -> !int
      transform.annotate %spins "value" = %endless : !op, !int
      transform.yield
    }, {
      %words = transform.structured.match attributes {words} in %payload : (!op) -> !op
      %terabyte = transform.param.constant 137438953472 -> !int
      transform.annotate %words "value" = %terabyte : !op, !int
      transform.yield
    }, {
      transform.match.operation_name %spins ["linalg.matmul"] : !op
      transform.yield
    }, {
      %fill = transform.structured.match ops{["linalg.fill"]} in %payload : (!op) -> !op
      transform.structured.tile_using_forall %fill tile_sizes [0] : (!op) -> (!op, !op)
      transform.yield
    }
    transform.yield
  }
}
