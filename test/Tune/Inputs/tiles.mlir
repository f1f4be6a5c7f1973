// Quick to compile. `unused` changes nothing in the code.
!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %rows = transform.tune.knob<"rows"> options = {from = 1, to = 100000} {default = "4"} -> !int
    %columns = transform.tune.knob<"columns"> options = {from = 1, to = 100000} {default = "4"} -> !int
    transform.tune.knob<"unused"> options = ["a", "b", "c"] -> !transform.any_param
    %tile, %loops:2 = transform.structured.tile_using_for %matmul tile_sizes [%rows, %columns] : (!op, !int, !int) -> (!op, !op, !op)
    transform.yield
  }
}
