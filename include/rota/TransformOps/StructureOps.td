//===- StructureOps.td - Ops that undo splits --------------*- tablegen -*-===//

#ifndef ROTA_TRANSFORMOPS_STRUCTUREOPS_TD
#define ROTA_TRANSFORMOPS_STRUCTUREOPS_TD

include "rota/TransformOps/RotaTransformBase.td"

def DropUnitDimsPatternsOp : RotaPatternsOp<"drop_unit_dims"> {
  let summary = "Drops the dimensions of size 1 from `linalg.generic` ops";
  let description = [{
    Upstream's patterns, with the folding of the reshapes that they leave. Like
    the other patterns here, they pass over kernels and parallel code.

    ```mlir
    transform.apply_patterns to %payload { transform.apply_patterns.rota.drop_unit_dims } : !op
    ```
  }];
}

def FoldGlobalsPatternsOp : RotaPatternsOp<"fold_globals"> {
  let summary = "Makes constants of the `ml_program` globals that never change";
  let description = [{
    Those are the immutable ones, and private ones that nothing stores to.

    ```mlir
    transform.apply_patterns to %payload { transform.apply_patterns.rota.fold_globals } : !op
    ```
  }];
}

def MoveReshapesPatternsOp : RotaPatternsOp<"move_reshapes"> {
  let summary = "Removes a reshape from between two ops that compute";
  let description = [{
    The op with fewer dimensions gets the other's, and the reshape moves to its
    other operands. A contraction is left alone if that would split its columns
    or its sum, or leave it fewer than 16 rows.

    ```mlir
    transform.apply_patterns to %payload { transform.apply_patterns.rota.move_reshapes } : !op
    ```
  }];
}

def FuseElementwisePatternsOp : RotaPatternsOp<"fuse_elementwise"> {
  let summary = "Moves elementwise ops into the ops that read them";
  let description = [{
    A broadcast moves into each reader, and other work into its only reader, if
    that reads each element once. Transposes stay, and so do the inputs of
    contractions and convolutions, except for the rounding of a softmax. A term of a sum that is divided by a constant
    is multiplied by its reciprocal instead. Unused results are dropped.

    ```mlir
    transform.apply_patterns to %payload { transform.apply_patterns.rota.fuse_elementwise } : !op
    ```
  }];
}

class StructureOp<string mnemonic> : RotaTransformOp<mnemonic> {
  let arguments = (ins TransformHandleTypeInterface:$targets);
  let results = (outs TransformHandleTypeInterface:$rewritten);
  let assemblyFormat = "$targets attr-dict `:` functional-type(operands, results)";
}

def AbsorbMovesOp : StructureOp<"absorb_moves"> {
  let summary = "Has an op read through transposes and broadcasts";
  let description = [{
    Where a linalg op that only moves elements gives an input, the op reads that
    one's source instead, and becomes a `linalg.generic`.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %transposed = transform.structured.transpose_matmul %matmul : (!op) -> !op
    %direct = transform.rota.absorb_moves %transposed : (!op) -> !op
    ```

    #### Return modes

    Consumes the handle, and returns the ops. Refuses an op that is no linalg op
    on tensors, or that only moves elements itself.
  }];
}

def MergeLoopsOp : StructureOp<"merge_loops"> {
  let summary = "Makes one loop of those that every operand keeps together";
  let description = [{
    Short rows then fill the vectors. An op with dynamic sizes, or with
    `linalg.index`, stays as it is.

    ```mlir
    %fill = transform.structured.match ops{["linalg.fill"]} in %payload : (!op) -> !op
    %flat = transform.rota.merge_loops %fill : (!op) -> !op
    ```

    #### Return modes

    Consumes the handle, and returns the ops. Refuses an op that is no linalg op
    on tensors.
  }];
}

#endif // ROTA_TRANSFORMOPS_STRUCTUREOPS_TD
