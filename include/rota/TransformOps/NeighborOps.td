//===- NeighborOps.td - Ops that find relayouts to fuse ----*- tablegen -*-===//

#ifndef ROTA_TRANSFORMOPS_NEIGHBOROPS_TD
#define ROTA_TRANSFORMOPS_NEIGHBOROPS_TD

include "rota/TransformOps/RotaTransformBase.td"

def MatchChainsOp : RotaTransformOp<"match_chains", [MatchOpInterface]> {
  let summary = "Finds the chains of relayout ops before and after an op";
  let description = [{
    Gives `combine_source_layouts` the starts of the chains that lead to each
    op's operands, and `combine_result_layouts` the end of the chain that alone
    takes its result. Elementwise work may come before that chain. If it comes
    after, there is no end, as a gather can do both in one pass.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %packed = transform.structured.pack %matmul packed_sizes = [8, 8, 4] : (!op) -> !op
    %starts, %ends = transform.rota.match_chains %packed : (!op) -> (!transform.any_value, !transform.any_value)
    %scatters, %paddings = transform.rota.combine_result_layouts %ends : (!transform.any_value) -> (!op, !op)
    %gathers = transform.rota.combine_source_layouts %starts : (!transform.any_value) -> !op
    ```

    #### Return modes

    Only reads the handle. Refuses an op that has no destination.
  }];
  let arguments = (ins TransformHandleTypeInterface:$targets);
  let results = (outs TransformValueHandleTypeInterface:$starts,
                      TransformValueHandleTypeInterface:$ends);
  let assemblyFormat = "$targets attr-dict `:` functional-type(operands, results)";
}

def MatchNeighborsOp : RotaTransformOp<"match_neighbors", [MatchOpInterface]> {
  let summary = "Finds the gathers and the scatter that an op can do tile by tile";
  let description = [{
    | Neighbor | Condition | Fused by |
    |---|---|---|
    | The gather of an operand | Nothing else reads it, it skips nothing, and its relayout has no elementwise work | `pack_operand`, `stage_operand` or `fuse_producer`; for a destination, `tile` |
    | The scatter of the result, with its relayout and its padding | Nothing else reads the result, and it needs nothing that is computed after the op | `fuse_consumer` |

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %transposed = transform.structured.transpose_matmul %matmul : (!op) -> !op
    %gathers = transform.rota.combine_source_layouts %payload : (!op) -> !op
    %neighbors = transform.rota.match_neighbors %transposed : (!op) -> !op
    %kernel = transform.rota.cut_kernels %transposed absorbing %neighbors : (!op, !op) -> !op
    ```

    #### Return modes

    Only reads the handle. Returns the neighbors, along with the ops that
    compute their indices, and the fills that they or the op use. Refuses an op
    that has no destination.
  }];
  let arguments = (ins TransformHandleTypeInterface:$targets);
  let results = (outs TransformHandleTypeInterface:$neighbors);
  let assemblyFormat = "$targets attr-dict `:` functional-type(operands, results)";
}

#endif // ROTA_TRANSFORMOPS_NEIGHBOROPS_TD
