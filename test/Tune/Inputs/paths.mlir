// Each way has a knob of its own.
!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    transform.tune.alternatives<"way"> {
      %rows = transform.tune.knob<"rows"> options = [2, 3, 4] -> !int
      transform.structured.tile_using_for %matmul tile_sizes [%rows] : (!op, !int) -> (!op, !op)
      transform.yield
    }, {
      %columns = transform.tune.knob<"columns"> options = [2, 4, 8, 16] -> !int
      transform.smt.constrain_params(%columns) : (!int) -> () {
      ^bb0(%value: !smt.int):
        %most = smt.int.constant 4
        %fits = smt.int.cmp le %value, %most
        smt.assert %fits
      }
      transform.structured.tile_using_for %matmul tile_sizes [0, %columns] : (!op, !int) -> (!op, !op)
      transform.yield
    }
    transform.yield
  }
}
