//===- CubinOps.td - Ops that make cubins ------------------*- tablegen -*-===//

#ifndef ROTA_TRANSFORMOPS_CUBINOPS_TD
#define ROTA_TRANSFORMOPS_CUBINOPS_TD

include "rota/TransformOps/RotaTransformBase.td"

def OutlineLaunchesOp : RotaTransformOp<"outline_launches"> {
  let summary = "Moves the bodies of `gpu.launch` ops into one `gpu.module`";
  let description = [{
    Each launch becomes a `gpu.func`, and a `gpu.launch_func` that keeps its
    sizes, its cluster size and its tokens. A kernel gets its own copy of the
    constants, the index arithmetic and the views that it uses, and of the
    functions that it calls.

    Constant sizes become `known_grid_size`, `known_block_size` and
    `known_cluster_size`. A buffer gets `llvm.align` and `llvm.noalias` where
    its origin proves them.

    ```mlir
    // target: sm_80
    %launches = transform.structured.match ops{["gpu.launch"]} in %payload : (!op) -> !op
    %module, %kernels, %calls = transform.rota.outline_launches %launches : (!op) -> (!op, !op, !op)
    ```

    #### Return modes

    Consumes the handle. Returns the new module, and a kernel and a call for
    each launch; an empty handle gives empty ones. Refuses a CPU target;
    constant sizes beyond the target's limits; a grid that the cluster does not
    divide; a launch inside a kernel; and a launch that takes from outside a
    tensor, a buffer without strides, or shared or private memory.
  }];
  let arguments = (ins TransformHandleTypeInterface:$launches);
  let results = (outs TransformHandleTypeInterface:$module,
                      TransformHandleTypeInterface:$kernels,
                      TransformHandleTypeInterface:$calls);
  let assemblyFormat = [{
    $launches attr-dict `:` functional-type(operands, results)
  }];
}

def AttachCubinOp : RotaTransformOp<"attach_cubin"> {
  let summary = "Compiles a `gpu.module` with ptxas";
  let description = [{
    Lowers whatever the module holds, links libdevice, and runs ptxas once for
    each chip of the target. The module becomes a `gpu.binary` of the same name,
    with a cubin and its PTX for each chip. ptxas's warnings become the op's.

    The params say the most that any of the module's kernels uses on any chip:
    registers and spilled bytes for each thread, and shared bytes for each
    block. The binary's kernel table has each kernel's own figures.

    ```mlir
    // target: sm_80
    %launches = transform.structured.match ops{["gpu.launch"]} in %payload : (!op) -> !op
    %module, %kernels, %calls = transform.rota.outline_launches %launches : (!op) -> (!op, !op, !op)
    %binary, %registers, %spills, %shared = transform.rota.attach_cubin %module : (!op) -> (!op, !int, !int, !int)
    transform.rota.require "spills == 0" with (spills = %spills : !int)
    ```

    #### Return modes

    Consumes the handle, and returns a binary and one value of each param for
    each module. Refuses a CPU target; a missing or too old toolkit; a launch
    beyond the target's limits; code that cannot be lowered, needs the heap, or
    needs another chip; the forms of `nvgpu.warpgroup.mma` that MLIR lowers
    wrongly; and code that ptxas rejects.
  }];
  let arguments = (ins TransformHandleTypeInterface:$modules);
  let results = (outs TransformHandleTypeInterface:$binaries,
                      TransformParamTypeInterface:$registers,
                      TransformParamTypeInterface:$spill_bytes,
                      TransformParamTypeInterface:$shared_bytes);
  let assemblyFormat = [{
    $modules attr-dict `:` functional-type(operands, results)
  }];
}

#endif // ROTA_TRANSFORMOPS_CUBINOPS_TD
