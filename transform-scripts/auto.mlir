// Chooses a script for each kernel; the default schedule.
!op = !transform.any_op
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%payload: !op {transform.readonly}) {
    // An earlier schedule may have left its kernels in the payload.
    transform.rota.inline_kernels %payload : !op
    %matmuls = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %fills = transform.structured.match ops{["linalg.fill"]} in %payload : (!op) -> !op
    %kernels = transform.rota.cut_kernels %matmuls absorbing %fills : (!op, !op) -> !op
    transform.rota.dispatch %kernels to [@"none.rule_if_empty", @"cpu/matmul.rule", @"none.rule"] : (!op) -> !op
    transform.rota.inline_kernels %payload : !op
    transform.yield
  }
}
