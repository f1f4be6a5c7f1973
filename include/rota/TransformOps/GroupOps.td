//===- GroupOps.td - Ops on groups of ops ------------------*- tablegen -*-===//

#ifndef ROTA_TRANSFORMOPS_GROUPOPS_TD
#define ROTA_TRANSFORMOPS_GROUPOPS_TD

include "rota/TransformOps/RotaTransformBase.td"

def CutGroupsOp : RotaTransformOp<"cut_groups"> {
  let summary = "Cuts each root out, with the ops that can share its tiles";
  let description = [{
    Like `cut_kernels`, but an op of `absorbing` joins only if `tile_together`
    would take it along the root's parallel loops, and so computes nothing
    twice. Fills are copied in. A root that an earlier one has absorbed gets no
    kernel.

    ```mlir
    %all = transform.structured.match interface{LinalgOp} in %payload : (!op) -> !op
    %roots = transform.rota.filter %all "op.reductions > 0" : (!op) -> !op
    %kernels = transform.rota.cut_groups %roots absorbing %all : (!op, !op) -> !op
    ```

    #### Return modes

    Consumes both handles, and returns the kernels. Refuses a root that is part
    of a kernel, or is no linalg op or softmax on tensors.
  }];
  let arguments = (ins TransformHandleTypeInterface:$roots,
                       TransformHandleTypeInterface:$absorbing);
  let results = (outs TransformHandleTypeInterface:$kernels);
  let assemblyFormat = [{
    $roots `absorbing` $absorbing attr-dict
    `:` functional-type(operands, results)
  }];
  let extraClassDeclaration = [{
    bool allowsRepeatedHandleOperands() { return true; }
  }];
}

def TileTogetherOp
    : RotaTransformOp<"tile_together", [AttrSizedOperandSegments]> {
  let summary = "Tiles an op with all its neighbours that can share its tiles";
  let description = [{
    Tiles the given loops of a linalg op or a softmax, outermost first: in order,
    or with one `scf.forall` if `parallel`. Sizes are as in `tile`. The loop -1
    is skipped, as is one that a single tile covers, unless `keep_loops` is set. `others` adds, outside
    these, each further parallel loop with the size 1; with `of`, only those
    that index that operand.

    Consumers go along, and producers that nothing else reads, if each tile
    needs only the same tile of the others. With `alone`, none does. Nothing but
    a fill is computed more often than before, and a temporary between two of
    the ops shrinks to one tile. A size is rounded up to whole panels of
    `pack_panels`.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %rows, %forall = transform.rota.tile_together parallel %matmul loops [1] sizes [16] others : (!op) -> (!op, !op)
    ```

    #### Return modes

    Consumes the first handle, which must hold one op. Returns its tile, and the
    loops. Handles to the ops that went along become empty. Refuses an op on
    buffers, a loop that it lacks or that is named twice, a size below 1 or one
    that is computed after the op, an operand whose tiles are no slices,
    parallel tiles of a reduction, and a softmax's dimension.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       Variadic<TransformParamTypeInterface>:$loop_params,
                       DenseI64ArrayAttr:$loop_numbers,
                       Variadic<Transform_AnyHandleOrParamType>:$dynamic_sizes,
                       DenseI64ArrayAttr:$sizes,
                       Optional<TransformParamTypeInterface>:$operand_param,
                       OptionalAttr<I64Attr>:$operand_number,
                       UnitAttr:$parallel,
                       UnitAttr:$others,
                       UnitAttr:$alone,
                       UnitAttr:$keep_loops);
  let results = (outs TransformHandleTypeInterface:$tile,
                      TransformHandleTypeInterface:$loops);
  let assemblyFormat = [{
    (`parallel` $parallel^)? $target
    `loops` custom<DynamicIndexList>($loop_params, $loop_numbers)
    `sizes` custom<DynamicIndexList>($dynamic_sizes, $sizes)
    (`others` $others^)? (`of` custom<Number>($operand_param, $operand_number)^)?
    attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

def MakeVersionsOp : RotaTransformOp<"make_versions"> {
  let summary = "Makes two versions of a kernel, chosen at the call";
  let description = [{
    Puts the op, its fill, and all that follows in its block, in both branches of
    an `scf.if`, so that each can have its own schedule. The first runs unless the
    condition, an index that the payload computes, is 0.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %is_thin = transform.rota.eval_at_run_time "size[0] < 8 * threads" at %matmul : !op -> !op
    %thin, %tall = transform.rota.make_versions %matmul if %is_thin : (!op, !op) -> (!op, !op)
    ```

    #### Return modes

    Consumes the first handle, which must hold one linalg op on tensors, and
    returns the op in each branch. Refuses a condition that is computed after
    the op, and a block that returns no values, such as an `scf.forall`'s.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       TransformHandleTypeInterface:$condition);
  let results = (outs TransformHandleTypeInterface:$if_true,
                      TransformHandleTypeInterface:$if_false);
  let assemblyFormat = [{
    $target `if` $condition attr-dict `:` functional-type(operands, results)
  }];
}

#endif // ROTA_TRANSFORMOPS_GROUPOPS_TD
