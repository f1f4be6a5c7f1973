//===- VectorOps.td - Ops on vector code -------------------*- tablegen -*-===//

#ifndef ROTA_TRANSFORMOPS_VECTOROPS_TD
#define ROTA_TRANSFORMOPS_VECTOROPS_TD

include "rota/TransformOps/RotaTransformBase.td"

def UnrollVectorsOp : RotaTransformOp<"unroll_vectors"> {
  let summary = "Splits vectors into native registers";
  let description = [{
    Splits each vector inside the given ops into 1-D vectors of at most `lanes`
    elements, along its last dimension that is not 1. Without `lanes`, that is
    as many of the widest element as fit the target's registers.

    It covers transfers with any permutation map and a box-shaped mask,
    elementwise ops, scalar broadcasts, and the values of `scf.for` and
    `scf.if`. A broadcast read becomes scalar loads, and only pieces at the
    edge keep a mask. Other ops get their vectors put together again.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %step, %loops:3 = transform.structured.tile_using_for %matmul tile_sizes [4, 24, 1] : (!op) -> (!op, !op, !op, !op)
    transform.structured.vectorize %step vector_sizes [4, 24, 1] : !op
    %function = transform.structured.match ops{["func.func"]} in %payload : (!op) -> !op
    transform.apply_patterns to %function {
      transform.apply_patterns.vector.lower_masked_transfers
      transform.apply_patterns.canonicalization
    } : !op
    transform.rota.unroll_vectors %function lanes 8 : (!op) -> ()
    ```

    #### Return modes

    Only reads the handle. Refuses fewer than one lane, and a vector that would
    become more than 4096 pieces.
  }];
  let arguments = (ins TransformHandleTypeInterface:$scope,
                       Optional<TransformParamTypeInterface>:$lanes_param,
                       OptionalAttr<I64Attr>:$lanes);
  let assemblyFormat = [{
    $scope (`lanes` custom<Number>($lanes_param, $lanes)^)?
    attr-dict `:` functional-type(operands, results)
  }];
}

def SimplifyTransfersPatternsOp : RotaPatternsOp<"simplify_transfers"> {
  let summary = "Keeps a masked or dynamic tile's accumulator in registers";
  let description = [{
    Drops a slice that takes all of a dynamic tensor; forwards a masked write to
    the read that follows it; drops a select on a mask whose other lanes are
    never stored; and branches around a read that a scalar condition may ignore.
    Masks must be operands, as `lower_masked_transfers` makes them.

    ```mlir
    %function = transform.structured.match ops{["func.func"]} in %payload : (!op) -> !op
    transform.apply_patterns to %function {
      transform.apply_patterns.rota.simplify_transfers
    } : !op
    ```
  }];
}

def FuseMultiplyAddPatternsOp : RotaPatternsOp<"fuse_multiply_add"> {
  let summary = "Turns `a * b + c` on float vectors into `vector.fma`";
  let description = [{
    The product must have no other use. The result is rounded once, not twice.

    ```mlir
    %function = transform.structured.match ops{["func.func"]} in %payload : (!op) -> !op
    transform.apply_patterns to %function {
      transform.apply_patterns.rota.fuse_multiply_add
    } : !op
    ```
  }];
}

#endif // ROTA_TRANSFORMOPS_VECTOROPS_TD
