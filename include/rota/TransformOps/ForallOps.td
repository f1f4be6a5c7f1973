//===- ForallOps.td - Fusing and hoisting foralls ----------*- tablegen -*-===//

#ifndef ROTA_TRANSFORMOPS_FORALLOPS_TD
#define ROTA_TRANSFORMOPS_FORALLOPS_TD

include "rota/TransformOps/RotaTransformBase.td"

class ForallEditOp<string mnemonic> : RotaTransformOp<mnemonic> {
  let results = (outs TransformHandleTypeInterface:$result);
}

def FuseForallOp : ForallEditOp<"fuse_forall"> {
  let summary = "Fuses an `scf.forall` into a later one";
  let description = [{
    The loops may differ in rank, bounds, steps and trip count. If each of the
    consumer's iterations reads only what one of the producer's writes, it runs
    that one. Otherwise a thread loop runs the producer as a `rota.collective`,
    and any other loop recomputes what it reads. Reshapes, slices and casts may
    stand between the loops.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %copy = transform.rota.stage_operand %matmul operand 0 : (!op) -> !op
    %run, %copies = transform.rota.tile parallel %copy [1, 4] : (!op) -> (!op, !op)
    %tile, %products = transform.rota.tile parallel %matmul [4, 4] : (!op) -> (!op, !op)
    %loops = transform.merge_handles %copies, %products : !op
    transform.rota.map_forall %loops to "threads" : !op
    %fused = transform.rota.fuse_forall %copies into %products : (!op, !op) -> !op
    ```

    #### Return modes

    Consumes both handles, each of which must hold one loop, and returns the
    fused loop. Refuses loops in different blocks or with different kinds of
    worker; a producer with side effects, or with ops that name its threads; an
    outside use or an initial value that would be lost; barriers that only some
    threads would reach; and tiles that exceed the chip's shared memory.
  }];
  let arguments = (ins TransformHandleTypeInterface:$producer,
                       TransformHandleTypeInterface:$consumer);
  let assemblyFormat = [{
    $producer `into` $consumer attr-dict `:` functional-type(operands, results)
  }];
}

def HoistForallOp : ForallEditOp<"hoist_forall"> {
  let summary = "Swaps an `scf.forall` with the `scf.for` around it";
  let description = [{
    Each worker then carries its own tiles through the serial loop, and repeats
    the ops of that loop that it needs. What the serial loop's other results
    need stays behind in a loop of its own.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %slice, %k = transform.rota.tile %matmul [0, 0, 8] : (!op) -> (!op, !op)
    %tile, %tiles = transform.rota.tile parallel %slice [4, 4] : (!op) -> (!op, !op)
    %hoisted = transform.rota.hoist_forall %tiles : (!op) -> !op
    ```

    #### Return modes

    Consumes the handle, which must hold one loop, and returns the hoisted loop.
    A handle to the serial loop, or to another op in it, becomes empty. Refuses
    a destination that is not the carried value; a read of another worker's
    tile; tiles or bounds that move with the serial loop; side effects and
    barriers; and a forall that needs another one in the same loop.
  }];
  let arguments = (ins TransformHandleTypeInterface:$loop);
  let assemblyFormat = "$loop attr-dict `:` functional-type(operands, results)";
}

def FuseProducerOp : ForallEditOp<"fuse_producer"> {
  let summary = "Computes an op tile by tile in the `scf.forall` that needs it";
  let description = [{
    Takes a linalg op, a gather, a pad, a reshape, a slice or a cast. Each read
    in the loop gets its own tile. An op that computes the loop's destination,
    such as a fill, is computed in place. The op stays for its other readers.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %tile, %tiles = transform.structured.tile_using_forall %matmul tile_sizes [4, 4] : (!op) -> (!op, !op)
    %fill = transform.structured.match ops{["linalg.fill"]} in %payload : (!op) -> !op
    %fused = transform.rota.fuse_producer %fill into %tiles : (!op, !op) -> !op
    ```

    #### Return modes

    Consumes both handles, each of which must hold one op, and returns the loop.
    Refuses an op of another kind or with side effects, a destination that the
    iterations do not cover, and tiles that exceed the chip's shared memory.
  }];
  let arguments = (ins TransformHandleTypeInterface:$producer,
                       TransformHandleTypeInterface:$loop);
  let assemblyFormat = [{
    $producer `into` $loop attr-dict `:` functional-type(operands, results)
  }];
}

def FuseConsumerOp : ForallEditOp<"fuse_consumer"> {
  let summary = "Applies an op to each tile that an `scf.forall` writes";
  let description = [{
    Takes a linalg op, a reshape or a slice. Its results become the loop's, and
    a result that only it read disappears.

    It also takes a `rota.scatter`, along with the elementwise ops and the
    gathers of its relayout (see `match_relayouts`). The loop then has no result:
    it moves into a `rota.update` of the flattened destination, and each iteration
    scatters its tile. That scatter can go on into a loop that computes the tile.

    ```mlir
    %fill = transform.structured.match ops{["linalg.fill"]} in %payload : (!op) -> !op
    %tile, %tiles = transform.rota.tile parallel %fill [4, 4] : (!op) -> (!op, !op)
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %fused = transform.rota.fuse_consumer %matmul into %tiles : (!op, !op) -> !op
    ```

    #### Return modes

    Consumes both handles, each of which must hold one op, and returns the loop.
    Refuses an op of another kind, with side effects, or that needs several
    iterations' tiles at once; a linalg op on a result that the iterations do
    not cover; a tile that is no slice once reshaped; a slice with strides; and
    tiles that exceed the chip's shared memory. For a scatter, it refuses a loop
    that has side effects, does not cover its result, or has another reader; a
    relayout that moves the elements before the scatter; and a buffer as the
    destination, if a tensor might be a view of it.
  }];
  let arguments = (ins TransformHandleTypeInterface:$consumer,
                       TransformHandleTypeInterface:$loop);
  let assemblyFormat = [{
    $consumer `into` $loop attr-dict `:` functional-type(operands, results)
  }];
}

def MergeLanesOp : ForallEditOp<"merge_lanes"> {
  let summary = "Merges a warp loop and its lane loop into one thread loop";
  let description = [{
    The thread loop has the dimensions of both, and the lanes' vary fastest.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %row, %warps = transform.rota.tile parallel %matmul [1] : (!op) -> (!op, !op)
    %element, %lanes = transform.rota.tile parallel %row [0, 1] : (!op) -> (!op, !op)
    transform.rota.map_forall %warps to "warps" : !op
    transform.rota.map_forall %lanes to "threads" : !op
    %threads = transform.rota.merge_lanes %warps : (!op) -> !op
    ```

    #### Return modes

    Consumes the handle, which must hold one warp loop, and returns the thread
    loop. Refuses a warp loop that does not hold exactly one lane loop, or that
    does more with its results than insert them; side effects beside the lane
    loop; lanes whose bounds differ between warps, or that share a tile; and an
    initial value that would be lost.
  }];
  let arguments = (ins TransformHandleTypeInterface:$warps);
  let assemblyFormat = "$warps attr-dict `:` functional-type(operands, results)";
}

def FuseAndHoistOp : RotaTransformOp<"fuse_and_hoist", [AttrSizedOperandSegments]> {
  let summary = "Fuses, hoists and merges foralls until nothing more applies";
  let description = [{
    Applies `fuse_forall`, `hoist_forall`, `fuse_producer`, `fuse_consumer` and
    `merge_lanes` throughout the target, except those named in `skip`. It passes
    over what they refuse, and with a nonzero `explain` says why in remarks. It
    also passes over a fusion that would do an op's work more than
    `max_recompute` times; 0 sets no limit.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %slice, %k = transform.rota.tile %matmul [0, 0, 8] : (!op) -> (!op, !op)
    %tile, %tiles = transform.rota.tile parallel %slice [4, 4] : (!op) -> (!op, !op)
    transform.rota.fuse_and_hoist %payload max_recompute 64 explain 0 skip ["fuse_consumer"] : (!op) -> ()
    ```

    #### Return modes

    Only reads the handle. A handle to an op that it replaces becomes empty.
    Refuses an unknown name in `skip`, and a negative limit.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       Optional<TransformParamTypeInterface>:$max_recompute_param,
                       I64Attr:$max_recompute,
                       Optional<TransformParamTypeInterface>:$explain_param,
                       I64Attr:$explain,
                       DefaultValuedAttr<StrArrayAttr, "{}">:$skip);
  let assemblyFormat = [{
    $target `max_recompute` custom<Number>($max_recompute_param, $max_recompute)
    `explain` custom<Number>($explain_param, $explain) (`skip` $skip^)?
    attr-dict `:` functional-type(operands, results)
  }];
}

def MergeIndicesOp : RotaTransformOp<"merge_indices"> {
  let summary = "Gives equal indices one value, however each is spelled";
  let description = [{
    Tiling and fusion may compute a ragged tile's size in several ways. CSE
    keeps them apart, and with them the slices and masks that they go into.
    This replaces each `affine.apply`, `affine.min`, `affine.max` and
    `tensor.dim` with a constant or an earlier such op that is provably equal.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %tile, %tiles = transform.rota.tile parallel %matmul [7, 7] : (!op) -> (!op, !op)
    transform.rota.merge_indices %tiles : !op
    ```

    #### Return modes

    Only reads the handle, and never refuses. A handle to an op that it
    replaces becomes empty.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target);
  let assemblyFormat = "$target attr-dict `:` type($target)";
}

#endif // ROTA_TRANSFORMOPS_FORALLOPS_TD
