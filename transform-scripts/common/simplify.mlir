// Cleanups that scripts share.
!op = !transform.any_op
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
}
