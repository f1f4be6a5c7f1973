// Cleanups that scripts share.
!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  // Folds what masked vectorization leaves between a tile's loads, arithmetic and stores.
  transform.named_sequence @vectors(%scope: !op {transform.readonly}) {
    transform.apply_patterns to %scope {
      transform.apply_patterns.canonicalization
      transform.apply_patterns.memref.resolve_ranked_shaped_type_result_dims
      transform.apply_patterns.vector.lower_masked_transfers
      transform.apply_patterns.rota.simplify_transfers
      transform.apply_patterns.rota.fuse_multiply_add
    } {apply_cse} : !op
    transform.yield
  }

  // Keeps the sums of each vectorized loop marked `microkernel` in registers of `lanes` elements.
  transform.named_sequence @register_tiles(%scope: !op {transform.readonly}, %lanes: !int {transform.readonly}) {
    transform.include @vectors failures(propagate) (%scope) : (!op) -> ()
    %steps = transform.structured.match ops{["scf.for"]} attributes {microkernel} in %scope : (!op) -> !op
    transform.apply_licm to %steps : !op
    transform.loop.hoist_loop_invariant_subsets %steps : !op
    transform.include @vectors failures(propagate) (%scope) : (!op) -> ()
    transform.rota.unroll_vectors %scope lanes %lanes : (!op, !int) -> ()
    transform.include @vectors failures(propagate) (%scope) : (!op) -> ()
    transform.yield
  }
}
