!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_matmul(%op: !op {transform.readonly}) -> !op {
    transform.match.operation_name %op ["linalg.matmul"] : !op
    transform.yield %op : !op
  }
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %payload : (!op) -> !op
    %rows = transform.tune.knob<"rows"> options = [8, 16] -> !int
    transform.alternatives %function : !op {
    ^bb0(%draft: !op):
      %whole = transform.structured.match ops{["linalg.matmul"]} in %draft : (!op) -> !op
      %tile, %loops:2 = transform.structured.tile_using_for %whole tile_sizes [4, 4] : (!op) -> (!op, !op, !op)
      transform.rota.require "target.vector_bytes > 1000"
    }, {
    ^bb0(%draft: !op):
      %whole = transform.collect_matching @is_matmul in %draft : (!op) -> !op
      %tile, %loop = transform.structured.tile_using_for %whole tile_sizes [8] : (!op) -> (!op, !op)
    }
    transform.rota.if "n == 16" with (n = %rows : !int) {
      transform.annotate %payload "my.tall" : !op
    }
    %ops = transform.structured.match ops{["linalg.fill", "linalg.matmul"]} in %payload : (!op) -> !op
    transform.foreach %ops : !op {
    ^bb0(%op: !op):
      %result = transform.get_result %op[0] : (!op) -> !transform.any_value
      transform.annotate %op "seen" : !op
    }
    transform.yield
  }
}
