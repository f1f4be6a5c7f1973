//===- BlockOps.td - Ops that order blocks -----------------*- tablegen -*-===//

#ifndef ROTA_TRANSFORMOPS_BLOCKOPS_TD
#define ROTA_TRANSFORMOPS_BLOCKOPS_TD

include "rota/TransformOps/RotaTransformBase.td"

def OrderInGroupsOp : RotaTransformOp<"order_in_groups"> {
  let summary = "Flattens a forall so that neighbouring iterations share inputs";
  let description = [{
    The last two dimensions are gone through in bands of `rows` rows, and each band
    column by column. Blocks that run together then cover a compact patch of a
    matmul's result, whose inputs stay in L2. A loop of one dimension is kept.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %tile, %grid = transform.rota.tile parallel %matmul [8, 8] : (!op) -> (!op, !op)
    %flat = transform.rota.order_in_groups %grid rows 4 : (!op) -> !op
    ```

    #### Return modes

    Consumes the handle, which must hold one `scf.forall`, and returns the new
    one. Refuses fewer than 1 row, and a mapping that Rota does not know.
  }];
  let arguments = (ins TransformHandleTypeInterface:$loop,
                       Optional<TransformParamTypeInterface>:$rows_param,
                       I64Attr:$rows);
  let results = (outs TransformHandleTypeInterface:$flat);
  let assemblyFormat = [{
    $loop `rows` custom<Number>($rows_param, $rows) attr-dict `:`
    functional-type(operands, results)
  }];
}

def FormClustersOp : RotaTransformOp<"form_clusters", [AttrSizedOperandSegments]> {
  let summary = "Has neighbouring blocks form clusters";
  let description = [{
    Every `size` blocks along `dimension` become a cluster. A negative dimension
    counts from the end.

    ```mlir
    // target: sm_90a
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %tile, %grid = transform.rota.tile_together parallel %matmul loops [0, 1] sizes [64, 64] : (!op) -> (!op, !op)
    %blocks = transform.rota.distribute_fragments %grid teams [1, 1] {wgmma} : (!op) -> !op
    %clusters = transform.rota.form_clusters %blocks dimension -2 size 2 : (!op) -> !op
    ```

    #### Return modes

    Consumes the handle, and returns the loop over clusters. Refuses anything but
    one outermost loop over blocks, on buffers; a size that the target lacks; and a
    dimension whose number of blocks is no known multiple of the size.
  }];
  let arguments = (ins TransformHandleTypeInterface:$loop,
                       Optional<TransformParamTypeInterface>:$dimension_param,
                       I64Attr:$dimension,
                       Optional<TransformParamTypeInterface>:$size_param,
                       I64Attr:$size);
  let results = (outs TransformHandleTypeInterface:$clusters);
  let assemblyFormat = [{
    $loop `dimension` custom<Number>($dimension_param, $dimension)
    `size` custom<Number>($size_param, $size) attr-dict `:`
    functional-type(operands, results)
  }];
}

def PersistBlocksOp : RotaTransformOp<"persist_blocks"> {
  let summary = "Has a few blocks take all of a launch's work in turns";
  let description = [{
    At most `blocks` are launched, or with `per_multiprocessor` that many for each
    one of the call's GPU. Clusters stay whole. A producer can then fetch the next
    tile's inputs while the consumers store this one.

    ```mlir
    // target: sm_80
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %tile, %grid = transform.rota.tile_together parallel %matmul loops [0, 1] sizes [32, 64] : (!op) -> (!op, !op)
    %blocks = transform.rota.distribute_fragments %grid teams [2, 2] : (!op) -> !op
    %flat = transform.rota.order_in_groups %blocks rows 8 : (!op) -> !op
    %launch = transform.rota.launch_foralls %flat : (!op) -> !op
    transform.rota.persist_blocks %launch blocks 1 {per_multiprocessor} : !op
    ```

    #### Return modes

    Only reads the handle, which must hold one `gpu.launch`. Refuses fewer than 1
    block, a grid of more than one dimension, a launch that already uses shared
    memory, and one that asks for more than its place in the grid.
  }];
  let arguments = (ins TransformHandleTypeInterface:$launch,
                       Optional<TransformParamTypeInterface>:$blocks_param,
                       I64Attr:$blocks, UnitAttr:$per_multiprocessor);
  let assemblyFormat = [{
    $launch `blocks` custom<Number>($blocks_param, $blocks) attr-dict `:`
    type(operands)
  }];
}

#endif // ROTA_TRANSFORMOPS_BLOCKOPS_TD
