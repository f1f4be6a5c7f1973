//===- PackOps.td - Ops that pack operands -----------------*- tablegen -*-===//

#ifndef ROTA_TRANSFORMOPS_PACKOPS_TD
#define ROTA_TRANSFORMOPS_PACKOPS_TD

include "rota/TransformOps/RotaTransformBase.td"

class PackOp<string mnemonic, string preposition>
    : RotaTransformOp<mnemonic, [AttrSizedOperandSegments]> {
  let arguments = (ins TransformHandleTypeInterface:$target,
                       Optional<TransformParamTypeInterface>:$operand_param,
                       I64Attr:$operand_number,
                       TransformHandleTypeInterface:$loop,
                       Variadic<TransformParamTypeInterface>:$layout_params,
                       DefaultValuedOptionalAttr<DenseI64ArrayAttr, "{}">:$layout);
  let assemblyFormat = [{
    $target `operand` custom<Number>($operand_param, $operand_number)
  }] # "`" # preposition # "` $loop" # [{
    (`layout` custom<DynamicIndexList>($layout_params, $layout)^)?
    attr-dict `:` functional-type(operands, results)
  }];
}

def PackOperandOp : PackOp<"pack_operand", "before"> {
  let summary = "Copies an operand's tiles into a contiguous buffer";
  let description = [{
    Just before the given loop, copies every tile of one input that the op will
    read during that loop into a buffer, tile after tile, and has the op read
    the buffer. Sizes may be ragged or dynamic. Each tile's place is as large as
    a full tile, and its dimensions are in the order `layout`. The buffer is
    allocated outside as many serial loops as its size allows.

    Tiles of a `rota.gather` that reads tensors and skips nothing are gathered
    straight into the buffer, so that its whole result is not needed.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %tile, %i, %j = transform.rota.tile %matmul [6, 16] : (!op) -> (!op, !op, !op)
    %packed, %copy, %panels = transform.rota.pack_operand %tile operand 1 before %i layout [0, 1]
        : (!op, !op) -> (!op, !op, !op)
    ```

    #### Return modes

    Consumes the op's handle, which must hold one linalg op, and only reads the
    loop's. Returns the op, as a `linalg.generic` if the layout is permuted; the
    `linalg.copy`, `linalg.transpose` or `rota.gather` of one tile; and the loops
    around that, outermost first. Refuses an operand that the op writes, that is
    computed or carried in the loop, or whose tiles have no bound there, anything
    but `scf.for` between the loop and the op, and a permuted layout for a
    `linalg.map`.
  }];
  let results = (outs TransformHandleTypeInterface:$packed,
                      TransformHandleTypeInterface:$copy,
                      TransformHandleTypeInterface:$loops);
}

def PackOnFirstUseOp : PackOp<"pack_on_first_use", "in"> {
  let summary = "Packs an operand during a loop's first iteration";
  let description = [{
    Makes the buffer that `pack_operand` does, for a loop in which every
    iteration reads the same tiles. The first iteration moves out of the loop,
    and copies each tile as it needs it. Tiling that op with `fuse_inputs` then
    hides the copy's cache misses behind arithmetic.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %tile, %i, %j = transform.rota.tile %matmul [6, 16] : (!op) -> (!op, !op, !op)
    %first, %later = transform.rota.pack_on_first_use %tile operand 1 in %i : (!op, !op) -> (!op, !op)
    %step, %k = transform.rota.tile %first [0, 0, 1] {fuse_inputs} : (!op) -> (!op, !op)
    ```

    #### Return modes

    Consumes the op's handle, and only reads the loop's, which then holds the
    later iterations. Returns the op in the first iteration, whose operand is
    the copy's result, and in the later ones. Refuses what `pack_operand` does,
    and any loop but the innermost one that reuses the tiles.
  }];
  let results = (outs TransformHandleTypeInterface:$first,
                      TransformHandleTypeInterface:$later);
}

#endif // ROTA_TRANSFORMOPS_PACKOPS_TD
