// RUN: rota apply %s | FileCheck %s
// RUN: rota check %s --shape 37x12 --threads 3
// RUN: rota check %s --shape 1x12 --threads 2

// CHECK-LABEL: func @negate
// CHECK-DAG: tensor.dim
// CHECK-DAG: rota.num_threads
// CHECK: %[[ROWS:.+]] = arith.select
// CHECK: scf.for {{.*}} step %[[ROWS]]
// What is known now is folded.
// CHECK: scf.for {{.*}} step %c4
func.func @negate(%x: tensor<?x12xf32>) -> tensor<?x12xf32> {
  %y = linalg.negf ins(%x : tensor<?x12xf32>) outs(%x : tensor<?x12xf32>) -> tensor<?x12xf32>
  return %y : tensor<?x12xf32>
}

!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.negf"]} in %payload : (!op) -> !op
    transform.rota.eval_at_run_time<"share"> "size[0] / threads" at %op : !op -> !op
    // The side that is not taken divides by zero when there is one row.
    %rows = transform.rota.eval_at_run_time "share == 0 ? 1 : size[0] / share" at %op : !op -> !op
    %columns = transform.rota.eval_at_run_time "size[1] / 3" at %op : !op -> !op
    transform.structured.tile_using_for %op tile_sizes [%rows, %columns] : (!op, !op, !op) -> (!op, !op, !op)
    transform.yield
  }
}
