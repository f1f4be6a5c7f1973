// What the attention scripts of all targets share.
!op = !transform.any_op
!int = !transform.param<i64>
module attributes {transform.with_named_sequence} {
  // Returns a kernel for each product with V, with its softmax and the ops that compute the scores.
  transform.named_sequence @cut_kernels(%payload: !op {transform.readonly}, %found: !op {transform.consumed}, %takes_epilogue: !int {transform.readonly}) -> !op {
    %roots = transform.rota.absorb_moves %found : (!op) -> !op
    %kernels = transform.foreach %roots : !op -> !op {
    ^bb0(%root: !op):
      %before = transform.rota.match_scores %root : (!op) -> !op
      %products = transform.rota.filter %before "op.product.found" : (!op) -> !op
      transform.rota.absorb_moves %products : (!op) -> !op
      %scores = transform.rota.match_scores %root : (!op) -> !op
      %fills = transform.structured.match ops{["linalg.fill"]} in %payload : (!op) -> !op
      %members = transform.merge_handles %scores, %fills : !op
      %kernel = transform.rota.if "takes_epilogue" with (takes_epilogue = %takes_epilogue : !int) -> !op {
        %readers = transform.get_consumers_of_result %root[0] : (!op) -> !op
        %epilogue = transform.rota.filter %readers "op.elementwise && op.fits_fragments" : (!op) -> !op
        %all = transform.merge_handles deduplicate %members, %epilogue : !op
        %with = transform.rota.cut_kernels %root absorbing %all : (!op, !op) -> !op
        transform.yield %with : !op
      } else {
        %without = transform.rota.cut_kernels %root absorbing %members {producers_only} : (!op, !op) -> !op
        transform.yield %without : !op
      }
      transform.yield %kernel : !op
    }
    transform.yield %kernels : !op
  }
}
