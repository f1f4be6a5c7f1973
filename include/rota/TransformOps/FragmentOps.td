//===- FragmentOps.td - Ops for tensor cores ---------------*- tablegen -*-===//

#ifndef ROTA_TRANSFORMOPS_FRAGMENTOPS_TD
#define ROTA_TRANSFORMOPS_FRAGMENTOPS_TD

include "rota/TransformOps/RotaTransformBase.td"

def DistributeFragmentsOp : RotaTransformOp<"distribute_fragments"> {
  let summary = "Runs a forall's tiles on tensor cores, in registers";
  let description = [{
    Each iteration becomes a block, whose `teams` share out the rows and the
    columns of every tile. A team is a warp on `ldmatrix` and `mma.sync`, or with
    `wgmma` a warpgroup. A contraction fetches its inputs' slices into swizzled
    shared memory, unless the left one is computed in the loop. Elementwise ops,
    and reductions along the columns, work on the accumulators where they are.
    Ragged tiles are padded. Sums of 16-bit floats are kept in f32.

    `may_round` lets an f32 factor be cut to tf32, or be rounded to the other
    factor's type. Without it, warps multiply f32 on the ordinary cores. `may_copy` lets an input whose rows are no multiple of 16 bytes
    be copied first; for a dynamic size, only in the calls that need it.

    ```mlir
    // target: sm_80
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %tile, %grid = transform.rota.tile_together parallel %matmul loops [0, 1] sizes [32, 64] : (!op) -> (!op, !op)
    %step, %sum = transform.rota.tile_together %tile loops [2] sizes [32] {alone} : (!op) -> (!op, !op)
    %blocks = transform.rota.distribute_fragments %grid teams [2, 2] : (!op) -> !op
    ```

    #### Return modes

    Consumes the handle, and returns a forall over blocks, on buffers. Refuses a
    CPU, and `wgmma` unless the target is `sm_90a`; a loop in other parallel code;
    ops other than linalg ops, slices and `scf.for`; a body that may trap; types
    that tensor cores lack; 8-bit and tf32 factors whose last dimension is not
    the sum's; tiles with a third axis, or too large for the registers; and a tile
    size that needs padding away from the edge.
  }];
  let arguments = (ins TransformHandleTypeInterface:$loop,
                       Variadic<TransformParamTypeInterface>:$team_params,
                       ConfinedAttr<DenseI64ArrayAttr, [DenseArrayCount<2>]>:$teams,
                       UnitAttr:$wgmma, UnitAttr:$may_round, UnitAttr:$may_copy);
  let results = (outs TransformHandleTypeInterface:$blocks);
  let assemblyFormat = [{
    $loop `teams` custom<DynamicIndexList>($team_params, $teams) attr-dict `:`
    functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

class LaunchStepOp<string mnemonic, string keyword>
    : RotaTransformOp<mnemonic> {
  let arguments = (ins TransformHandleTypeInterface:$launch,
                       Optional<TransformParamTypeInterface>:$count_param,
                       I64Attr:$count);
  let assemblyFormat = "$launch `" # keyword # [{` custom<Number>($count_param, $count)
    attr-dict `:` type(operands)}];
}

def PipelineCopiesOp : LaunchStepOp<"pipeline_copies", "stages"> {
  let summary = "Fetches a loop's tiles ahead, with `cp.async`";
  let description = [{
    Each innermost loop with fetches gets `stages` buffers, and starts its copies
    `stages - 1` steps ahead, with one commit group and one barrier a step. Without
    this op or `pipeline_tma`, every fetch is waited for at once.

    ```mlir
    // target: sm_80
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %tile, %grid = transform.rota.tile_together parallel %matmul loops [0, 1] sizes [32, 64] : (!op) -> (!op, !op)
    %step, %sum = transform.rota.tile_together %tile loops [2] sizes [32] {alone} : (!op) -> (!op, !op)
    %blocks = transform.rota.distribute_fragments %grid teams [2, 2] : (!op) -> !op
    %launch = transform.rota.launch_foralls %blocks : (!op) -> !op
    transform.rota.pipeline_copies %launch stages 3 : !op
    ```

    #### Return modes

    Only reads the handle, which must hold one `gpu.launch`. Refuses one with no
    fetch, or with a fetch whose place depends on the thread or on data; stages
    outside 1 to 16; and buffers beyond the chip's shared memory.
  }];
}

def PipelineTmaOp : RotaTransformOp<"pipeline_tma", [AttrSizedOperandSegments]> {
  let summary = "Adds a producer warpgroup, which fetches all tiles with TMA";
  let description = [{
    The block's other threads become consumers, and get the producer's registers
    through `setmaxnreg`, as far as `resident` blocks can then share a
    multiprocessor. Each innermost loop with fetches gets a ring of `stages`
    buffers, with two mbarriers for each. A tile that all of a cluster's blocks
    fetch is loaded once, and multicast. Where a loop's `wgmma`s only accumulate,
    each step waits for those of the step before.

    ```mlir
    // target: sm_90a
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %tile, %grid = transform.rota.tile_together parallel %matmul loops [0, 1] sizes [64, 64] : (!op) -> (!op, !op)
    %step, %sum = transform.rota.tile_together %tile loops [2] sizes [64] {alone} : (!op) -> (!op, !op)
    %blocks = transform.rota.distribute_fragments %grid teams [1, 1] {wgmma} : (!op) -> !op
    %launch = transform.rota.launch_foralls %blocks : (!op) -> !op
    transform.rota.pipeline_tma %launch stages 3 : !op
    ```

    #### Return modes

    Only reads the handle. Refuses what `pipeline_copies` does; a target other than
    `sm_90a`; a block that is no whole number of warpgroups, has no room for
    another, or has barriers; a tile of over 256 lines; and more resident
    blocks than leave registers for a `wgmma`.
  }];
  let arguments = (ins TransformHandleTypeInterface:$launch,
                       Optional<TransformParamTypeInterface>:$stages_param,
                       I64Attr:$stages,
                       Optional<TransformParamTypeInterface>:$resident_param,
                       OptionalAttr<I64Attr>:$resident);
  let assemblyFormat = [{
    $launch `stages` custom<Number>($stages_param, $stages)
    (`resident` custom<Number>($resident_param, $resident)^)?
    attr-dict `:` type(operands)
  }];
}

def StoreWithTmaOp : LaunchStepOp<"store_with_tma", "buffers"> {
  let summary = "Stores a launch's fragments with TMA";
  let description = [{
    Each warp gets `buffers` times 2 KiB of shared memory, and its results leave
    through those while it goes on. Without this op, they are stored straight from
    the registers. Apply it before `pipeline_tma`, whose producer needs no buffers.

    ```mlir
    // target: sm_90a
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %tile, %grid = transform.rota.tile_together parallel %matmul loops [0, 1] sizes [64, 64] : (!op) -> (!op, !op)
    %blocks = transform.rota.distribute_fragments %grid teams [1, 1] {wgmma} : (!op) -> !op
    %launch = transform.rota.launch_foralls %blocks : (!op) -> !op
    transform.rota.store_with_tma %launch buffers 2 : !op
    ```

    #### Return modes

    Only reads the handle. Refuses a target before `sm_90`; a launch with no such
    store; a result whose rows are not its columns, no known multiple of 16 bytes,
    or not of 16-bit or 32-bit numbers; and buffers outside 1 to 8, or beyond the
    chip's shared memory.
  }];
}

def ApproximateMathPatternsOp : RotaPatternsOp<"approximate_math"> {
  let summary = "Computes `math.exp` and `math.erf` in a launch with `ex2.approx`";
  let description = [{
    For scalars of up to 32 bits. The relative error of `exp` is at most
    (2 + |*x*|) × 2⁻²³, and results below 2⁻¹²⁶ become zero. The error of
    `erf` is at most 10⁻⁶, and 10⁻⁴ of its value, which suits a result that is rounded to 16 bits.

    ```mlir
    transform.apply_patterns to %payload { transform.apply_patterns.rota.approximate_math } : !op
    ```
  }];
}

#endif // ROTA_TRANSFORMOPS_FRAGMENTOPS_TD
