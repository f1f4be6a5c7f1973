//===- LayoutOps.td - Ops on relayouts ---------------------*- tablegen -*-===//

#ifndef ROTA_TRANSFORMOPS_LAYOUTOPS_TD
#define ROTA_TRANSFORMOPS_LAYOUTOPS_TD

include "rota/TransformOps/RotaTransformBase.td"

class CombineLayoutsOp<string mnemonic> : RotaTransformOp<mnemonic> {
  let arguments = (ins AnyTypeOf<[TransformHandleTypeInterface,
                                  TransformValueHandleTypeInterface]>:$scope,
                       UnitAttr:$anywhere,
                       UnitAttr:$keep_views,
                       UnitAttr:$skip_parallel);
  let assemblyFormat = "$scope attr-dict `:` functional-type(operands, results)";
}

def CombineSourceLayoutsOp : CombineLayoutsOp<"combine_source_layouts"> {
  let summary = "Folds each chain of relayout ops on a source into one gather";
  let description = [{
    A chain starts at a function argument, at a `bufferization.to_tensor`, or
    at a broadcast or a concat, which no scatter can take. A handle of values
    names the only starts instead. The chain ends where something else needs a
    value, and becomes one `rota.gather` there, or nothing if it cancels out.

    | Attribute | Effect |
    |---|---|
    | `anywhere` | A chain may start at any value |
    | `keep_views` | Slices and reshapes alone stay, unless a slice is returned or stored |
    | `skip_parallel` | Ops in an `scf.forall`, in GPU code or in a kernel inside the scope stay |

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %packed = transform.structured.pack %matmul packed_sizes = [8, 8, 4] : (!op) -> !op
    %gathers = transform.rota.combine_source_layouts %payload : (!op) -> !op
    ```

    #### Return modes

    Only reads the handle, and returns the gathers. Refuses nothing: an op that
    cannot be folded ends its chain.
  }];
  let results = (outs TransformHandleTypeInterface:$gathers);
}

def CombineResultLayoutsOp : CombineLayoutsOp<"combine_result_layouts"> {
  let summary = "Folds each chain of relayout ops before a result into one scatter";
  let description = [{
    A chain ends at a value that is returned, stored in a buffer, or inserted
    by a forall; a handle of values names the only ends instead. It reaches back
    to a value that has other users, and becomes one `rota.scatter`, or nothing
    if it cancels out. Where the chain pads, a `rota.gather` first writes the
    elements that the scatter does not, and no others.

    The attributes are those of `combine_source_layouts`.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %packed = transform.structured.pack %matmul packed_sizes = [8, 8, 4] : (!op) -> !op
    %scatters, %paddings = transform.rota.combine_result_layouts %payload : (!op) -> (!op, !op)
    ```

    #### Return modes

    Only reads the handle, and returns the scatters and the gathers of padding.
    Refuses nothing: an op that cannot be folded ends its chain.
  }];
  let results = (outs TransformHandleTypeInterface:$scatters,
                      TransformHandleTypeInterface:$paddings);
}

def MatchRelayoutsOp : RotaTransformOp<"match_relayouts", [MatchOpInterface]> {
  let summary = "Finds what can be done in one pass over memory";
  let description = [{
    A *relayout* has a root: a gather, a scatter or an elementwise op. The
    relayout ops and elementwise ops that produce its operands belong to it, if
    nothing else needs their results and no element would be computed more than
    about four times. The ops below take a relayout by its root.

    This op finds those that do more than combine elements where they lie.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %packed = transform.structured.pack %matmul packed_sizes = [8, 8, 4] : (!op) -> !op
    %gathers = transform.rota.combine_source_layouts %payload : (!op) -> !op
    %roots, %producers = transform.rota.match_relayouts %payload : (!op) -> (!op, !op)
    %kernels = transform.rota.cut_kernels %roots absorbing %producers {producers_only} : (!op, !op) -> !op
    ```

    #### Return modes

    Only reads the handle. Returns the roots, and their producers along with
    the ops that compute their indices.
  }];
  let arguments = (ins TransformHandleTypeInterface:$scope);
  let results = (outs TransformHandleTypeInterface:$roots,
                      TransformHandleTypeInterface:$producers);
  let assemblyFormat = "$scope attr-dict `:` functional-type(operands, results)";
}

def StraightenRelayoutOp : RotaTransformOp<"straighten_relayout"> {
  let summary = "Gives a relayout of any rank four loops that follow memory";
  let description = [{
    Flattens the tensors, splits loops to remove divisions, and merges those
    that step as one. A loop that a relayout lacks has the size 1.

    | Loop | Is |
    |---|---|
    | 0, planes | all the other loops |
    | 1, rows | after the run, the one along which the reads lie closest |
    | 2, columns | after the run, the one along which the writes lie closest |
    | 3, the run | the one along which both lie closest |

    So a transpose has rows and columns, and a copy has only a run.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %packed = transform.structured.pack %matmul packed_sizes = [8, 8, 4] : (!op) -> !op
    %gathers = transform.rota.combine_source_layouts %payload : (!op) -> !op
    %straight = transform.rota.straighten_relayout %gathers : (!op) -> !op
    ```

    #### Return modes

    Consumes the handle, and returns the new roots: scatters into a buffer, in a
    `rota.update`. Refuses an op that is no root of a relayout, and a root that
    belongs to another's relayout.
  }];
  let arguments = (ins TransformHandleTypeInterface:$roots);
  let results = (outs TransformHandleTypeInterface:$straight);
  let assemblyFormat = "$roots attr-dict `:` functional-type(operands, results)";
}

def TileRelayoutOp : RotaTransformOp<"tile_relayout"> {
  let summary = "Tiles a relayout with all its producers";
  let description = [{
    Takes a size for each loop; 0 leaves it whole. The tiles run in one
    `scf.forall` if `parallel`, and else in an `scf.for` for each loop that has
    several. `order` lists the loops, outermost first. With `fixed_counts`, a
    loop whose size has a constant bound runs up to that, around a test. A GPU's
    threads then keep their places in a border tile. With `overlap`, a last
    tile starts early enough to be full, and moves some elements again.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %packed = transform.structured.pack %matmul packed_sizes = [8, 8, 4] : (!op) -> !op
    %gathers = transform.rota.combine_source_layouts %payload : (!op) -> !op
    %straight = transform.rota.straighten_relayout %gathers : (!op) -> !op
    %tiles, %foralls = transform.rota.tile_relayout parallel %straight [1, 4, 4, 0] order [0, 2, 1, 3] : (!op) -> (!op, !op)
    ```

    #### Return modes

    Consumes the first handle, and returns the tiles and all their loops.
    Refuses what `straighten_relayout` does, a wrong number of sizes, a negative
    size, an order that is no permutation, and parallel tiles that overlap.
  }];
  let arguments = (ins TransformHandleTypeInterface:$roots,
                       Variadic<TransformParamTypeInterface>:$size_params,
                       DenseI64ArrayAttr:$sizes,
                       OptionalAttr<DenseI64ArrayAttr>:$order,
                       UnitAttr:$parallel,
                       UnitAttr:$fixed_counts,
                       UnitAttr:$overlap);
  let results = (outs TransformHandleTypeInterface:$tiles,
                      TransformHandleTypeInterface:$loops);
  let assemblyFormat = [{
    (`parallel` $parallel^)? $roots custom<DynamicIndexList>($size_params, $sizes)
    (`order` $order^)? attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

def SplitInteriorOp : RotaTransformOp<"split_interior"> {
  let summary = "Separates the tiles of a relayout that need no test";
  let description = [{
    Puts each tile in an `scf.if`. An interior tile is full, holds no padding,
    reads one source of a concat, and has no division in its indices. One test
    of its corners shows that. The border version takes any other tile.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %packed = transform.structured.pack %matmul packed_sizes = [8, 8, 4] : (!op) -> !op
    %gathers = transform.rota.combine_source_layouts %payload : (!op) -> !op
    %tiles, %loops = transform.rota.tile_relayout %gathers [1, 1, 0, 0] : (!op) -> (!op, !op)
    %interior, %border = transform.rota.split_interior %tiles : (!op) -> (!op, !op)
    ```

    #### Return modes

    Consumes the handle, and returns the two kinds of version; a tile may lack
    either. Refuses what `straighten_relayout` does, and a size that has no
    constant bound.
  }];
  let arguments = (ins TransformHandleTypeInterface:$tiles);
  let results = (outs TransformHandleTypeInterface:$interior,
                      TransformHandleTypeInterface:$border);
  let assemblyFormat = "$tiles attr-dict `:` functional-type(operands, results)";
}

def VectorizeRelayoutOp : RotaTransformOp<"vectorize_relayout",
    [AttrSizedOperandSegments]> {
  let summary = "Turns a tile of a relayout into vector loads, shuffles and stores";
  let description = [{
    Elements that lie side by side go in one access of at most `lanes`. Where
    reads and writes run along different loops, registers are transposed. Only
    an access that has a condition, or a dynamic size, gets a mask. Each other
    load prefetches what lies `prefetch` bytes further on.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %packed = transform.structured.pack %matmul packed_sizes = [8, 8, 4] : (!op) -> !op
    %gathers = transform.rota.combine_source_layouts %payload : (!op) -> !op
    %tiles, %loops = transform.rota.tile_relayout %gathers [1, 1, 0, 0] : (!op) -> (!op, !op)
    transform.rota.vectorize_relayout %tiles lanes 4 : (!op) -> ()
    ```

    #### Return modes

    Consumes the first handle. Refuses what `split_interior` does, fewer than
    one lane, a tile of more than 4096 elements, and elements that are no
    numbers of whole bytes.
  }];
  let arguments = (ins TransformHandleTypeInterface:$tiles,
                       Optional<TransformParamTypeInterface>:$lanes_param,
                       I64Attr:$lanes,
                       Optional<TransformParamTypeInterface>:$prefetch_param,
                       OptionalAttr<I64Attr>:$prefetch);
  let assemblyFormat = [{
    $tiles `lanes` custom<Number>($lanes_param, $lanes)
    (`prefetch` custom<Number>($prefetch_param, $prefetch)^)?
    attr-dict `:` functional-type(operands, results)
  }];
}

def StreamRelayoutOp : RotaTransformOp<"stream_relayout"> {
  let summary = "Has a tile's writes bypass the CPU's caches";
  let description = [{
    The tile is written to a small buffer, and `rota.stream` copies each of its
    contiguous runs out. Memory is then spared the read of each line that is
    overwritten, which is a third of a copy's traffic. The caches are bypassed
    if the destination has at least `above` bytes at run time.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %transposed = transform.structured.transpose_matmul %matmul : (!op) -> !op
    %gathers = transform.rota.combine_source_layouts %payload : (!op) -> !op
    %straight = transform.rota.straighten_relayout %gathers : (!op) -> !op
    %strips, %loops = transform.rota.tile_relayout %straight [1, 8, 32, 1] : (!op) -> (!op, !op)
    %buffered = transform.rota.stream_relayout %strips above 0 : (!op) -> !op
    ```

    #### Return modes

    Consumes the first handle, and returns the tiles, which now write the
    buffer. Refuses what `split_interior` does, a GPU target, a tile that is
    streamed already, and one for which `relayout.streams` does not hold.
  }];
  let arguments = (ins TransformHandleTypeInterface:$tiles,
                       Optional<TransformParamTypeInterface>:$above_param,
                       I64Attr:$above);
  let results = (outs TransformHandleTypeInterface:$buffered);
  let assemblyFormat = [{
    $tiles `above` custom<Number>($above_param, $above)
    attr-dict `:` functional-type(operands, results)
  }];
}

def StageRelayoutOp : RotaTransformOp<"stage_relayout"> {
  let summary = "Has a straight relayout's tile turn in a buffer";
  let description = [{
    Each read that lies closer by row than by column is first copied to a
    buffer, which in a block's loop ends up in shared memory. Gaps in it keep
    both the copy, in the order of the reads, and the tile, in the order of the
    writes, free of bank conflicts.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %transposed = transform.structured.transpose_matmul %matmul : (!op) -> !op
    %gathers = transform.rota.combine_source_layouts %payload : (!op) -> !op
    %straight = transform.rota.straighten_relayout %gathers : (!op) -> !op
    %tiles, %loops = transform.rota.tile_relayout %straight [1, 8, 8, 1] : (!op) -> (!op, !op)
    %copies, %readers = transform.rota.stage_relayout %tiles : (!op) -> (!op, !op)
    ```

    #### Return modes

    Consumes the handle, and returns the copies and the tiles that read them,
    all of which are relayouts. Refuses what `split_interior` does, and a tile
    with no such read.
  }];
  let arguments = (ins TransformHandleTypeInterface:$tiles);
  let results = (outs TransformHandleTypeInterface:$copies,
                      TransformHandleTypeInterface:$readers);
  let assemblyFormat = "$tiles attr-dict `:` functional-type(operands, results)";
}

#endif // ROTA_TRANSFORMOPS_LAYOUTOPS_TD
