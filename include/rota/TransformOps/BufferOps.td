//===- BufferOps.td - Ops on buffers -----------------------*- tablegen -*-===//

#ifndef ROTA_TRANSFORMOPS_BUFFEROPS_TD
#define ROTA_TRANSFORMOPS_BUFFEROPS_TD

include "rota/TransformOps/RotaTransformBase.td"

def BufferizeOp : RotaTransformOp<"bufferize"> {
  let summary = "Bufferizes straight into the caller's buffers";
  let description = [{
    Runs One-Shot Bufferize on a module, which may be partly bufferized
    already. A public function never writes its tensor arguments, and takes a
    dense buffer for each shaped result, after its other arguments. That buffer
    replaces the result's allocation, through casts, reshapes, loops and
    branches. A result with no allocation of its own is copied: an argument, a
    constant, a slice, or a repeated result. Nothing is deallocated; `finish`
    does that.

    ```mlir
    %functions = transform.structured.match ops{["func.func"]} in %payload : (!op) -> !op
    %bufferized = transform.rota.bufferize %functions : (!op) -> !op
    ```

    #### Return modes

    Consumes a handle to a module, or to all of its functions, and returns the
    same ops. Refuses any other handle, an op on tensors that has no form on
    buffers, and a call with tensors to a function that has no body. Fails
    definitely if One-Shot Bufferize does.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target);
  let results = (outs TransformHandleTypeInterface:$bufferized);
  let assemblyFormat = "$target attr-dict `:` functional-type(operands, results)";
}

#endif // ROTA_TRANSFORMOPS_BUFFEROPS_TD
