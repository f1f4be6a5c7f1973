//===- MappingOps.td - Ops that map work to a GPU ----------*- tablegen -*-===//

#ifndef ROTA_TRANSFORMOPS_MAPPINGOPS_TD
#define ROTA_TRANSFORMOPS_MAPPINGOPS_TD

include "rota/TransformOps/RotaTransformBase.td"

def MapForallOp : RotaTransformOp<"map_forall"> {
  let summary = "Says which workers of a GPU share a forall's iterations";
  let description = [{
    Maps every dimension to `"clusters"`, `"blocks"`, `"warpgroups"`, `"warps"`
    or `"threads"`, so that neighbouring workers differ in the last one. This
    only sets the `mapping` attribute, so it works on tensors and for any rank.
    `run_on_threads` maps a loop to the threads of a whole grid.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %block, %grid = transform.rota.tile parallel %matmul [16, 32] : (!op) -> (!op, !op)
    %element, %threads = transform.rota.tile parallel %block [1, 1] : (!op) -> (!op, !op)
    transform.rota.map_forall %grid to "blocks" : !op
    transform.rota.map_forall %threads to "threads" : !op
    ```

    #### Return modes

    Only reads the handle. Refuses an op that is no `scf.forall`, and a forall
    that is mapped to other workers.
  }];
  let arguments = (ins TransformHandleTypeInterface:$loops, StrAttr:$workers);
  let assemblyFormat = "$loops `to` $workers attr-dict `:` type($loops)";
  let hasVerifier = 1;
}

def LaunchForallsOp : RotaTransformOp<"launch_foralls"> {
  let summary = "Turns mapped foralls on buffers into `gpu.launch` ops";
  let description = [{
    Each outermost loop over clusters, blocks or the grid's threads becomes a
    launch, whose grid may be dynamic. Loops over warps or threads that have no
    block around them run in one block, with their neighbours. Mapped loops in
    an existing launch are dealt to its threads.

    A block has `threads` threads; else as many as the outermost loop's
    `rota.block_size` attribute says; else as many as its largest loop can use.
    A worker takes several iterations where there are more than workers.

    Outside the loops over threads, an op that writes runs once for its block or
    warp, with its elements shared among the threads where it has any. A
    temporary there moves to shared memory. A barrier goes between two ops that
    touch one buffer, where one of them writes it.

    ```mlir
    // target: sm_80
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %block, %grid = transform.rota.tile parallel %matmul [16, 32] : (!op) -> (!op, !op)
    transform.rota.map_forall %grid to "blocks" : !op
    %functions = transform.structured.match ops{["func.func"]} in %payload : (!op) -> !op
    %bufferized = transform.rota.bufferize %functions : (!op) -> !op
    %launches = transform.rota.launch_foralls %bufferized threads 128 : (!op) -> !op
    ```

    #### Return modes

    Only reads the handle, and returns the launches. Refuses a CPU target; a
    loop on tensors; loops that nest in another order than clusters, blocks,
    warpgroups, warps, threads; a block that is too large, or no whole number of
    its warps; a barrier or a mapped loop that only some threads might reach;
    and a shared temporary whose size has no constant bound.
  }];
  let arguments = (ins TransformHandleTypeInterface:$scope,
                       Optional<TransformParamTypeInterface>:$threads_param,
                       OptionalAttr<I64Attr>:$threads);
  let results = (outs TransformHandleTypeInterface:$launches);
  let assemblyFormat = [{
    $scope (`threads` custom<Number>($threads_param, $threads)^)?
    attr-dict `:` functional-type(operands, results)
  }];
}

def MapLeftoversOp : RotaTransformOp<"map_leftovers"> {
  let summary = "Maps the work that a schedule has left on the host";
  let description = [{
    On buffers, each linalg op, copy and unmapped parallel loop outside any
    launch becomes a loop over the grid's threads, with a thread for each
    element of the result. Serial code that touches buffers gets one thread.

    ```mlir
    // target: sm_80
    %functions = transform.structured.match ops{["func.func"]} in %payload : (!op) -> !op
    %bufferized = transform.rota.bufferize %functions : (!op) -> !op
    transform.rota.map_leftovers %bufferized : !op
    ```

    #### Return modes

    Only reads the handle. Refuses an op that is neither a function nor a
    module.
  }];
  let arguments = (ins TransformHandleTypeInterface:$scope);
  let assemblyFormat = "$scope attr-dict `:` type($scope)";
}

def PlanSharedMemoryOp : RotaTransformOp<"plan_shared_memory"> {
  let summary = "Places a launch's shared buffers in one arena";
  let description = [{
    Turns each allocation in the workgroup space into a view of the launch's
    dynamic shared memory, aligned as it asks and to at least 16 bytes. Buffers
    that are never in use together share bytes, with a barrier between them.

    ```mlir
    // target: sm_80
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %block, %grid = transform.rota.tile parallel %matmul [16, 32] : (!op) -> (!op, !op)
    transform.rota.map_forall %grid to "blocks" : !op
    %copy = transform.rota.stage_operand %block operand 1 : (!op) -> !op
    %functions = transform.structured.match ops{["func.func"]} in %payload : (!op) -> !op
    %bufferized = transform.rota.bufferize %functions : (!op) -> !op
    %launches = transform.rota.launch_foralls %bufferized : (!op) -> !op
    %bytes = transform.rota.plan_shared_memory %launches : (!op) -> !int
    transform.rota.require "bytes == 20 * 32 * 4" with (bytes = %bytes : !int)
    ```

    #### Return modes

    Only reads the handle, and returns each arena's size in bytes. Refuses an
    arena over the chip's limit, a buffer with no constant bound or with an
    alignment over 1024, and a launch whose own shared memory has a dynamic size.
  }];
  let arguments = (ins TransformHandleTypeInterface:$launches);
  let results = (outs TransformParamTypeInterface:$bytes);
  let assemblyFormat = "$launches attr-dict `:` functional-type(operands, results)";
}

def StageOperandOp : RotaTransformOp<"stage_operand", [AttrSizedOperandSegments]> {
  let summary = "Has an op read a copy of one input";
  let description = [{
    Copies the input, just before the op, into a buffer as large as its largest
    tile. In a block's loop that buffer ends up in shared memory. With a `gap`,
    each row has that many unused elements at its end, which puts the rows in
    different banks.

    A tile of a `rota.gather` that reads tensors and skips nothing is gathered
    straight into the buffer, so that its whole result is not needed.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %block, %grid = transform.rota.tile parallel %matmul [16, 32] : (!op) -> (!op, !op)
    %copy = transform.rota.stage_operand %block operand 0 : (!op) -> !op
    ```

    #### Return modes

    Only reads the handle, which must hold one linalg op, and returns the
    `linalg.copy` or `rota.gather`. Refuses an operand that is no input tensor,
    or whose size has no constant bound, and a gap outside 0 to 1024.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       Optional<TransformParamTypeInterface>:$operand_param,
                       I64Attr:$operand_number,
                       Optional<TransformParamTypeInterface>:$gap_param,
                       OptionalAttr<I64Attr>:$gap);
  let results = (outs TransformHandleTypeInterface:$copy);
  let assemblyFormat = [{
    $target `operand` custom<Number>($operand_param, $operand_number)
    (`gap` custom<Number>($gap_param, $gap)^)?
    attr-dict `:` functional-type(operands, results)
  }];
}

def ReduceInWarpOp : RotaTransformOp<"reduce_in_warp"> {
  let summary = "Shares a reduction to one element among a warp's lanes";
  let description = [{
    Each lane takes every 32nd term along the last reduction loop, and five
    shuffles combine the lanes. That reorders the terms.

    ```mlir
    // target: sm_80
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %element, %warps = transform.rota.tile parallel %matmul [1, 1] : (!op) -> (!op, !op)
    transform.rota.map_forall %warps to "warps" : !op
    transform.rota.reduce_in_warp %element : !op
    ```

    #### Return modes

    Consumes the handle. Refuses an op that is not directly a warp's work, is no
    reduction of tensors to one element, or combines its terms with anything but
    one sum, product, minimum, maximum or bitwise op.
  }];
  let arguments = (ins TransformHandleTypeInterface:$reductions);
  let assemblyFormat = "$reductions attr-dict `:` type($reductions)";
}

#endif // ROTA_TRANSFORMOPS_MAPPINGOPS_TD
