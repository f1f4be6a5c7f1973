//===- SoftmaxOps.td - Ops on softmax ----------------------*- tablegen -*-===//

#ifndef ROTA_TRANSFORMOPS_SOFTMAXOPS_TD
#define ROTA_TRANSFORMOPS_SOFTMAXOPS_TD

include "rota/TransformOps/RotaTransformBase.td"

def RaiseSoftmaxPatternsOp : RotaPatternsOp<"raise_softmax"> {
  let summary = "Turns a spelled-out softmax into `linalg.softmax`";
  let description = [{
    Matches `exp(x - max(x)) / sum(exp(x - max(x)))`, or a product with the
    sum's reciprocal, however it is cut into linalg ops and broadcasts.

    ```mlir
    transform.apply_patterns to %payload { transform.apply_patterns.rota.raise_softmax } : !op
    ```
  }];
}

def ExpandSoftmaxOp : RotaTransformOp<"expand_softmax"> {
  let summary = "Turns a softmax into four linalg ops";
  let description = [{
    The exponentials are stored in the result, and then multiplied in place by
    the reciprocal of their sum.

    ```mlir
    %softmax = transform.structured.match ops{["linalg.softmax"]} in %payload : (!op) -> !op
    %maximum, %powers, %sum, %scaling = transform.rota.expand_softmax %softmax : (!op) -> (!op, !op, !op, !op)
    ```

    #### Return modes

    Consumes the handle, and returns each step of every softmax. Refuses another
    op, a softmax on buffers, and one whose input and result differ in type.
  }];
  let arguments = (ins TransformHandleTypeInterface:$targets);
  let results = (outs TransformHandleTypeInterface:$maximum,
                      TransformHandleTypeInterface:$powers,
                      TransformHandleTypeInterface:$sum,
                      TransformHandleTypeInterface:$scaling);
  let assemblyFormat = "$targets attr-dict `:` functional-type(operands, results)";
}

def MatchScoresOp : RotaTransformOp<"match_scores", [MatchOpInterface]> {
  let summary = "Finds the ops that `online_softmax` would take along";
  let description = [{
    They are the softmax, and the ops that compute its input for nothing else:
    elementwise ones, such as a scale and a mask, and the contraction before.

    ```mlir
    %all = transform.structured.match interface{LinalgOp} in %payload : (!op) -> !op
    %attention = transform.rota.filter %all "op.attention" : (!op) -> !op
    %scores = transform.rota.match_scores %attention : (!op) -> !op
    %kernel = transform.rota.cut_kernels %attention absorbing %scores : (!op, !op) -> !op
    // The softmax is now in the kernel.
    ```

    #### Return modes

    Only reads the handle. Refuses the ops that `online_softmax` does.
  }];
  let arguments = (ins TransformHandleTypeInterface:$targets);
  let results = (outs TransformHandleTypeInterface:$scores);
  let assemblyFormat = "$targets attr-dict `:` functional-type(operands, results)";
}

def OnlineSoftmaxOp
    : RotaTransformOp<"online_softmax", [AttrSizedOperandSegments]> {
  let summary = "Computes attention a block of keys at a time";
  let description = [{
    The target is a contraction that sums over the dimension of a softmax. It
    becomes a loop that computes one block of scores, raises each row's maximum,
    and rescales the sums so far. So only `block` scores of a row exist at once.
    A block that a mask sets to minus infinity adds nothing.

    With `along`, the temporaries lie closest along that loop of the target.
    Along the queries, a row's maximum and sum then need no step across lanes.

    ```mlir
    %all = transform.structured.match interface{LinalgOp} in %payload : (!op) -> !op
    %attention = transform.rota.filter %all "op.attention" : (!op) -> !op
    %keys = transform.rota.online_softmax %attention block 16 along 0 : (!op) -> !op
    ```

    #### Return modes

    Consumes the handle, which must hold one op, and returns the `scf.for`.
    Refuses any other op; a softmax that something else reads, or whose scores
    come from a buffer that is written meanwhile; a contraction
    with a further reduction, or that does not start from zeros of the softmax's
    type; a block below 1, or one that splits a panel; and an `along` loop that
    does not run across the softmax's rows.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       Optional<TransformParamTypeInterface>:$block_param,
                       I64Attr:$block,
                       Optional<TransformParamTypeInterface>:$along_param,
                       OptionalAttr<I64Attr>:$along);
  let results = (outs TransformHandleTypeInterface:$loop);
  let assemblyFormat = [{
    $target `block` custom<Number>($block_param, $block)
    (`along` custom<Number>($along_param, $along)^)?
    attr-dict `:` functional-type(operands, results)
  }];
}

#endif // ROTA_TRANSFORMOPS_SOFTMAXOPS_TD
