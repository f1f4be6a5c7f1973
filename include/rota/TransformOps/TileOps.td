//===- TileOps.td - Ops on the tiles of a loop nest --------*- tablegen -*-===//

#ifndef ROTA_TRANSFORMOPS_TILEOPS_TD
#define ROTA_TRANSFORMOPS_TILEOPS_TD

include "rota/TransformOps/RotaTransformBase.td"

def TileOp : RotaTransformOp<"tile"> {
  let summary = "Tiles a linalg op together with its fill";
  let description = [{
    Tiles the op's leading loops: in order, with an `scf.for` each, or with one
    `scf.forall` if `parallel`. A size is a number, a param, or a handle to an
    op that computes an index, which counts as at least 1. The number 0 leaves
    a loop whole.

    Unless a reduction is tiled, the linalg ops and the gathers in the op's block
    that compute the destinations are tiled along. With `fuse_inputs`, so are the
    linalg ops that compute an input of which each tile reads its own part.
    Nothing but a fill is computed more often than before. Stock `fuse` does not
    promise that, and takes no run-time size. An op on buffers is tiled alone.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %rows = transform.rota.eval_at_run_time "ceil_div(size[0], threads)" at %matmul : !op -> !op
    %share, %forall = transform.rota.tile parallel %matmul [%rows] : (!op, !op) -> (!op, !op)
    %tile, %i, %j = transform.rota.tile %share [6, 16] : (!op) -> (!op, !op, !op)
    ```

    #### Return modes

    Consumes the first handle, which must hold one linalg op. Returns the tile
    and the loops, outermost first. Refuses too many sizes, a param below 1, a
    size that is computed after the op, an operand whose tiles are no slices,
    an op with no iterations, and parallel tiles of a reduction.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       Variadic<Transform_AnyHandleOrParamType>:$dynamic_sizes,
                       DenseI64ArrayAttr:$sizes,
                       UnitAttr:$parallel,
                       UnitAttr:$fuse_inputs);
  let results = (outs TransformHandleTypeInterface:$tile,
                      Variadic<TransformHandleTypeInterface>:$loops);
  let assemblyFormat = [{
    (`parallel` $parallel^)? $target custom<DynamicIndexList>($dynamic_sizes, $sizes)
    attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

def TileElementsOp : RotaTransformOp<"tile_elements"> {
  let summary = "Tiles a result of any rank into short runs of elements";
  let description = [{
    Like `tile parallel`, with the size `width` for the loop along the first
    destination's last dimension, and 1 for its other dimensions.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %run, %forall = transform.rota.tile_elements %matmul width 4 : (!op) -> (!op, !op)
    ```

    #### Return modes

    Consumes the handle, and returns the tile and the `scf.forall`. Refuses what
    `tile` does, and a destination of rank 0.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       Optional<TransformParamTypeInterface>:$width_param,
                       I64Attr:$width);
  let results = (outs TransformHandleTypeInterface:$tile,
                      TransformHandleTypeInterface:$loop);
  let assemblyFormat = [{
    $target `width` custom<Number>($width_param, $width)
    attr-dict `:` functional-type(operands, results)
  }];
}

def FitInputsOp : RotaTransformOp<"fit_inputs"> {
  let summary = "Has tiles of a linalg op provably cover its result";
  let description = [{
    Tiling takes a loop's size from the first operand that has it, and the fact
    that the destination is as large goes away with the op. `fuse_consumer` needs
    that fact. So this slices each input to the first destination's sizes, where
    nothing else shows them to be equal. The slices lose no element.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    transform.rota.fit_inputs %matmul : !op
    %tile, %forall = transform.rota.tile parallel %matmul [8, 8] : (!op) -> (!op, !op)
    ```

    #### Return modes

    Only reads the handle. Leaves an op on buffers as it is. Refuses an op that
    is not a linalg op.
  }];
  let arguments = (ins TransformHandleTypeInterface:$targets);
  let assemblyFormat = "$targets attr-dict `:` type($targets)";
}

def FoldFillIntoLoopOp : RotaTransformOp<"fold_fill_into_loop"> {
  let summary = "Moves a reduction's fill into its loop's first iteration";
  let description = [{
    Where a tiled reduction's accumulator starts as a `linalg.fill`, the loop
    starts from the fill's destination instead, and an elementwise op in the
    loop chooses the fill's value in the first iteration. Further tiling with
    `transform.rota.tile` takes that op into each register tile, which
    saves a pass over memory. The fill stays for a run in which the loop has no
    iteration, or the op's slice of the tensor is not all of it.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %block, %depth = transform.rota.tile %matmul [0, 0, 8] : (!op) -> (!op, !op)
    transform.rota.fold_fill_into_loop %depth : !op
    ```

    #### Return modes

    Only reads the handle, which must hold one `scf.for`. Does nothing if no
    carried value starts as a fill. Refuses unless the filled tensor is, as a
    whole and alone, the destination of one linalg op in the loop.
  }];
  let arguments = (ins TransformHandleTypeInterface:$loop);
  let assemblyFormat = "$loop attr-dict `:` type($loop)";
}

class SplitTilesOp<string mnemonic, list<Trait> traits = []>
    : RotaTransformOp<mnemonic, traits> {
  dag tileArguments = (ins TransformHandleTypeInterface:$tiles,
                           Optional<TransformParamTypeInterface>:$dimension_param,
                           I64Attr:$dimension);
}

def SplitFullTilesOp : SplitTilesOp<"split_full_tiles"> {
  let summary = "Separates full tiles from edge tiles along one dimension";
  let description = [{
    Finds the `scf.for` that tiles the given dimension of each op, and moves its
    short last iteration into a copy of the loop. The full tiles are then as
    large as the loop's step: if that is constant, they need no mask there.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %tile, %i, %j = transform.structured.tile_using_for %matmul tile_sizes [6, 16, 0] : (!op) -> (!op, !op, !op)
    %full_rows, %bottom = transform.rota.split_full_tiles %tile dimension 0 : (!op) -> (!op, !op)
    %full, %right = transform.rota.split_full_tiles %full_rows dimension 1 : (!op) -> (!op, !op)
    ```

    #### Return modes

    Consumes the handle, and returns the full tiles and the edge tiles. A tile
    whose size is constant has no edge tile. Refuses an op that is not a linalg
    op, or whose size along the dimension comes from no `scf.for`.
  }];
  let arguments = tileArguments;
  let results = (outs TransformHandleTypeInterface:$full,
                      TransformHandleTypeInterface:$edges);
  let assemblyFormat = [{
    $tiles `dimension` custom<Number>($dimension_param, $dimension)
    attr-dict `:` functional-type(operands, results)
  }];
}

def SplitBySizeOp : SplitTilesOp<"split_by_size", [AttrSizedOperandSegments]> {
  let summary = "Makes two versions of a tile, chosen by its size at run time";
  let description = [{
    Puts each op in an `scf.if` on whether it has at most `at_most` iterations
    along the dimension, so that the small version can be scheduled apart: with
    narrower vectors, say. The linalg ops that compute its operands go along.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %tile, %j = transform.structured.tile_using_for %matmul tile_sizes [0, 16, 0] : (!op) -> (!op, !op)
    %narrow, %wide = transform.rota.split_by_size %tile dimension 1 at_most 8 : (!op) -> (!op, !op)
    ```

    #### Return modes

    Consumes the handle, and returns the small and the large versions. Refuses
    an op that is not a linalg op, or has no such dimension.
  }];
  let arguments = !con(tileArguments,
                       (ins Optional<TransformParamTypeInterface>:$limit_param,
                            I64Attr:$limit));
  let results = (outs TransformHandleTypeInterface:$small,
                      TransformHandleTypeInterface:$large);
  let assemblyFormat = [{
    $tiles `dimension` custom<Number>($dimension_param, $dimension)
    `at_most` custom<Number>($limit_param, $limit)
    attr-dict `:` functional-type(operands, results)
  }];
}

def PrefetchOperandOp : RotaTransformOp<"prefetch", [AttrSizedOperandSegments]> {
  let summary = "Prefetches a window near an operand's tile";
  let description = [{
    Before each op, prefetches every cache line of a window of `sizes` elements
    that starts at `offsets` from the first element of the operand. The window
    may lie outside the tile, which is its purpose, and outside the tensor.
    `locality` runs from 0, for data that is used once, to 3, for the nearest
    cache.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %tile, %i, %j = transform.structured.tile_using_for %matmul tile_sizes [6, 16, 0] : (!op) -> (!op, !op, !op)
    // The result's tile below this one.
    transform.rota.prefetch %tile operand 2 offsets [6, 0] sizes [6, 16] locality 3 : (!op) -> ()
    ```

    #### Return modes

    Only reads the handle. Refuses an operand that is no ranked tensor, a window
    of another rank or of more than 256 lines, a locality out of range, and an
    op inside `scf.forall.in_parallel` or `vector.mask`.
  }];
  let arguments = (ins TransformHandleTypeInterface:$targets,
                       Optional<TransformParamTypeInterface>:$operand_param,
                       I64Attr:$operand_number,
                       Variadic<TransformParamTypeInterface>:$offset_params,
                       DenseI64ArrayAttr:$offsets,
                       Variadic<TransformParamTypeInterface>:$size_params,
                       DenseI64ArrayAttr:$sizes,
                       Optional<TransformParamTypeInterface>:$locality_param,
                       I64Attr:$locality);
  let assemblyFormat = [{
    $targets `operand` custom<Number>($operand_param, $operand_number)
    `offsets` custom<DynamicIndexList>($offset_params, $offsets)
    `sizes` custom<DynamicIndexList>($size_params, $sizes)
    `locality` custom<Number>($locality_param, $locality)
    attr-dict `:` functional-type(operands, results)
  }];
}

#endif // ROTA_TRANSFORMOPS_TILEOPS_TD
