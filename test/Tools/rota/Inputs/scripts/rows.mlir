// Tiles the rows of each matmul.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %rows = transform.tune.knob<"height"> = 2 from options = [1, 2, 4] -> !transform.param<i64>
    %matmuls = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %tiled, %loop = transform.structured.tile_using_for %matmuls tile_sizes [%rows] : (!op, !transform.param<i64>) -> (!op, !op)
    transform.yield
  }

  transform.named_sequence @generalize(%payload: !op {transform.readonly}) {
    %matmuls = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %generics = transform.structured.generalize %matmuls : (!op) -> !op
    transform.yield
  }
}
