// What the matmul scripts of all targets share.
!op = !transform.any_op
!int = !transform.param<i64>
!value = !transform.any_value
module attributes {transform.with_named_sequence} {
  // Returns a kernel for each matmul, with its fill, the gathers of its operands, and the scatter of its result.
  transform.named_sequence @cut_kernels(%matmuls: !op {transform.consumed}) -> !op {
    %starts, %ends = transform.rota.match_chains %matmuls : (!op) -> (!value, !value)
    transform.rota.combine_result_layouts %ends {keep_views, skip_parallel} : (!value) -> (!op, !op)
    transform.rota.combine_source_layouts %starts {keep_views, skip_parallel} : (!value) -> !op
    // One at a time, so that none absorbs another's neighbors.
    %kernels = transform.foreach %matmuls : !op -> !op {
    ^bb0(%matmul: !op):
      %neighbors = transform.rota.match_neighbors %matmul : (!op) -> !op
      %kernel = transform.rota.cut_kernels %matmul absorbing %neighbors : (!op, !op) -> !op
      transform.yield %kernel : !op
    }
    transform.yield %kernels : !op
  }

  // Returns whether the kernel scatters the matmul's result, and if so prepares for `fuse_scatter`.
  transform.named_sequence @expect_scatter(%kernel: !op {transform.readonly}, %matmul: !op {transform.readonly}) -> !int {
    %scatter = transform.structured.match ops{["rota.scatter"]} in %kernel : (!op) -> !op
    %count = transform.num_associations %scatter : (!op) -> !int
    transform.rota.if "scatters" with (scatters = %count : !int) {
      transform.rota.fit_inputs %matmul : !op
    }
    transform.yield %count : !int
  }

  // Moves the scatter into a forall, and on into the one inside that. If it is refused, it stays a pass of its own.
  transform.named_sequence @fuse_scatter(%kernel: !op {transform.readonly}, %outer: !op {transform.consumed}) {
    transform.include @into_both_loops failures(suppress) (%kernel, %outer) : (!op, !op) -> ()
    transform.yield
  }

  transform.named_sequence private @into_both_loops(%kernel: !op {transform.readonly}, %outer: !op {transform.consumed}) {
    %whole = transform.structured.match ops{["rota.scatter"]} in %kernel : (!op) -> !op
    %fused = transform.rota.fuse_consumer %whole into %outer : (!op, !op) -> !op
    transform.foreach %fused : !op {
    ^bb0(%loop: !op):
      %part = transform.structured.match ops{["rota.scatter"]} in %loop : (!op) -> !op
      %loops = transform.structured.match ops{["scf.forall"]} in %loop : (!op) -> !op
      %inner, %itself = transform.split_handle %loops : (!op) -> (!op, !op)
      transform.rota.fuse_consumer %part into %inner : (!op, !op) -> !op
    }
    transform.yield
  }
}
