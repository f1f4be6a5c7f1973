//===- LoopOps.td - Ops on loops ---------------------------*- tablegen -*-===//

#ifndef ROTA_TRANSFORMOPS_LOOPOPS_TD
#define ROTA_TRANSFORMOPS_LOOPOPS_TD

include "rota/TransformOps/RotaTransformBase.td"

def InterchangeLoopsOp : RotaTransformOp<"interchange_loops"> {
  let summary = "Swaps an `scf.for` with the one directly inside it";
  let description = [{
    Works on tensors. The slices that tiling leaves between the two loops sink
    into the body. No value changes, not even the order of a sum.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %rows, %i = transform.structured.tile_using_for %matmul tile_sizes [4, 0, 0] : (!op) -> (!op, !op)
    %tile, %k = transform.structured.tile_using_for %rows tile_sizes [0, 0, 8] : (!op) -> (!op, !op)
    transform.rota.interchange_loops %i, %k : !op, !op
    ```

    #### Return modes

    Only reads the handles, each of which must hold one loop and follows it to
    its new place. Refuses loops that are not directly nested, that have side
    effects, or that have more than slices between them; inner bounds that
    change with the outer loop; and a nest in which neither loop gives each of
    its iterations its own slice of every carried tensor.
  }];
  let arguments = (ins TransformHandleTypeInterface:$outer,
                       TransformHandleTypeInterface:$inner);
  let assemblyFormat = [{
    $outer `,` $inner attr-dict `:` type($outer) `,` type($inner)
  }];
}

def RunOnThreadsOp : RotaTransformOp<"run_on_threads"> {
  let summary = "Runs the iterations of an `scf.forall` on OpenMP threads";
  let description = [{
    Maps every dimension to `#rota.threads`. `finish` then gives each thread a
    contiguous run of iterations, and makes the body's allocations once a
    thread. A forall without this mapping runs on one thread.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %tile, %forall = transform.structured.tile_using_forall %matmul tile_sizes [8, 16] : (!op) -> (!op, !op)
    transform.rota.run_on_threads %forall : !op
    ```

    #### Return modes

    Only reads the handle. Refuses an op that is no `scf.forall`, and a forall
    that is mapped to something else.
  }];
  let arguments = (ins TransformHandleTypeInterface:$loops);
  let assemblyFormat = "$loops attr-dict `:` type($loops)";
}

#endif // ROTA_TRANSFORMOPS_LOOPOPS_TD
