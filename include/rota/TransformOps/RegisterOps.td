//===- RegisterOps.td - Ops for registers ------------------*- tablegen -*-===//

#ifndef ROTA_TRANSFORMOPS_REGISTEROPS_TD
#define ROTA_TRANSFORMOPS_REGISTEROPS_TD

include "rota/TransformOps/RotaTransformBase.td"

def TileRegistersOp
    : RotaTransformOp<"tile_registers", [AttrSizedOperandSegments]> {
  let summary = "Turns a linalg op into loops over tiles that stay in registers";
  let description = [{
    Parallel loops go outside and reductions inside. Among each, the given loops
    come last, in their order, and are unrolled by their sizes; -1 is skipped.
    Registers hold `lanes` elements along the loop `vectors`. If that is a
    reduction, each lane keeps a part of the result, which reorders the terms.

    Operands may have any indexing maps. An element that the lanes share is
    loaded as a scalar, a square of a transposed input is turned in registers,
    and only edges have masks. A sum of products uses fused multiply-add.

    A reduction takes along the elementwise op that starts it, such as a fill or
    a bias, and those that alone read its result. They run on the registers.

    The operands in `prefetch` are fetched `ahead` elements before their use.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    transform.rota.tile_registers %matmul loops [0, 1] sizes [6, 16] vectors 1 lanes 8 : (!op) -> ()
    ```

    #### Return modes

    Consumes the handle, which must hold one linalg op on tensors. Refuses a
    result that is not indexed by just the parallel loops; lanes that are no
    power of two; a size that is no positive multiple of its unit; more than
    1024 registers; and, for vectors, a body that has no form on them, or a
    reduction whose terms must stay in order.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       Variadic<TransformParamTypeInterface>:$loop_params,
                       DenseI64ArrayAttr:$loop_numbers,
                       Variadic<TransformParamTypeInterface>:$size_params,
                       DenseI64ArrayAttr:$sizes,
                       Optional<TransformParamTypeInterface>:$vectors_param,
                       I64Attr:$vectors,
                       Optional<TransformParamTypeInterface>:$lanes_param,
                       I64Attr:$lanes,
                       Variadic<TransformParamTypeInterface>:$prefetch_params,
                       OptionalAttr<DenseI64ArrayAttr>:$prefetch,
                       Optional<TransformParamTypeInterface>:$ahead_param,
                       OptionalAttr<I64Attr>:$ahead);
  let assemblyFormat = [{
    $target `loops` custom<DynamicIndexList>($loop_params, $loop_numbers)
    `sizes` custom<DynamicIndexList>($size_params, $sizes)
    `vectors` custom<Number>($vectors_param, $vectors)
    `lanes` custom<Number>($lanes_param, $lanes)
    (`prefetch` custom<DynamicIndexList>($prefetch_params, $prefetch)^
     `ahead` custom<Number>($ahead_param, $ahead))?
    attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

defvar PreparedResults = (outs TransformHandleTypeInterface:$prepared,
                               TransformHandleTypeInterface:$producers);

def PackPanelsOp : RotaTransformOp<"pack_panels", [AttrSizedOperandSegments]> {
  let summary = "Copies an input into panels along one loop";
  let description = [{
    `B[k, n]`, in panels of `width` along `n`, becomes `P[n / width, k, n % width]`.
    The op keeps its loops, and only that input's map changes. If the op widens
    the input's elements, the copy does that instead. A constant is packed now,
    and needs no copy when the kernel runs.

    Of the tiling ops, only `tile_together` and `tile_registers` take the result.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %packed, %copy = transform.rota.pack_panels %matmul operand 1 loop 1 width 16 : (!op) -> (!op, !op)
    ```

    #### Return modes

    Consumes the handle, which must hold one linalg op on tensors. Returns it as
    a `linalg.generic`, and the copy, if any. Refuses an operand that is no
    input, or whose dimensions are not whole loops with `loop` among them; a loop
    whose size no other operand gives; and a width below 1 or above 65536.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       Optional<TransformParamTypeInterface>:$operand_param,
                       I64Attr:$operand_number,
                       Optional<TransformParamTypeInterface>:$loop_param,
                       I64Attr:$loop,
                       Optional<TransformParamTypeInterface>:$width_param,
                       I64Attr:$width);
  let results = PreparedResults;
  let assemblyFormat = [{
    $target `operand` custom<Number>($operand_param, $operand_number)
    `loop` custom<Number>($loop_param, $loop)
    `width` custom<Number>($width_param, $width)
    attr-dict `:` functional-type(operands, results)
  }];
}

def WidenInputOp : RotaTransformOp<"widen_input"> {
  let summary = "Converts a narrow input once, ahead of the op";
  let description = [{
    If the op's body does nothing with an input's element but extend it, an
    elementwise op does that instead. Else nothing changes.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %wide, %conversion = transform.rota.widen_input %matmul operand 0 : (!op) -> (!op, !op)
    ```

    #### Return modes

    Consumes the handle, which must hold one linalg op on tensors. Returns the op,
    and the conversion, if any. Refuses an operand that is no input.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       Optional<TransformParamTypeInterface>:$operand_param,
                       I64Attr:$operand_number);
  let results = PreparedResults;
  let assemblyFormat = [{
    $target `operand` custom<Number>($operand_param, $operand_number)
    attr-dict `:` functional-type(operands, results)
  }];
}

def TransposeInputOp : RotaTransformOp<"transpose_input"> {
  let summary = "Has an op read an input with its terms side by side";
  let description = [{
    Unless the input's last dimension is that of the op's longest reduction, a
    `linalg.transpose` makes it so. Tensor cores need that of 8-bit and 32-bit
    factors.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %product, %transpose = transform.rota.transpose_input %matmul operand 1 : (!op) -> (!op, !op)
    ```

    #### Return modes

    Consumes the handle, which must hold one linalg op on tensors. Returns the op,
    and the transpose, if any. Refuses an operand that is no input, or that has no
    dimension for that reduction alone.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       Optional<TransformParamTypeInterface>:$operand_param,
                       I64Attr:$operand_number);
  let results = PreparedResults;
  let assemblyFormat = [{
    $target `operand` custom<Number>($operand_param, $operand_number)
    attr-dict `:` functional-type(operands, results)
  }];
}

def SplitSumOp : RotaTransformOp<"split_sum"> {
  let summary = "Cuts a contraction's sum into parts that can run in parallel";
  let description = [{
    Upstream's `split_reduction`, with a number that may be a param. The parts are
    a new first dimension of the result, and a second op adds them up.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %parts, %total = transform.rota.split_sum %matmul into 4 : (!op) -> (!op, !op)
    ```

    #### Return modes

    Consumes the handle, which must hold one op, and returns the two. Refuses
    anything but a contraction on tensors with static sizes and one sum, and a
    number that is below 2 or does not divide the sum.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       Optional<TransformParamTypeInterface>:$parts_param,
                       I64Attr:$parts);
  let results = PreparedResults;
  let assemblyFormat = [{
    $target `into` custom<Number>($parts_param, $parts) attr-dict `:`
    functional-type(operands, results)
  }];
}

def GroupTermsOp : RotaTransformOp<"group_terms"> {
  let summary = "Has an integer contraction add 2 or 4 terms in each iteration";
  let description = [{
    Each input becomes 32-bit words of factors, along the longest reduction, and
    an iteration becomes one `rota.word_dot`. Terms that fill no word get an op
    of their own, which starts the sum. Four bytes of one signedness need a
    correction, which an elementwise op subtracts. The result is exact.

    ```mlir
    %all = transform.structured.match interface{LinalgOp} in %payload : (!op) -> !op
    %narrow = transform.rota.filter %all "op.word_terms > 0" : (!op) -> !op
    %grouped, %producers = transform.rota.group_terms %narrow by 4 : (!op) -> (!op, !op)
    ```

    #### Return modes

    Consumes the handle, which must hold one op. Returns the contraction, and the
    ops that compute its operands. Refuses another number of terms; an op that
    does not sum, in `i32`, products of integers that fit in 16 signed bits, or
    for 4 terms in a byte; and a reduction that is no dimension of the right
    input, or if it is the longest, of the left.
  }];
  let arguments = (ins TransformHandleTypeInterface:$target,
                       Optional<TransformParamTypeInterface>:$terms_param,
                       I64Attr:$terms);
  let results = PreparedResults;
  let assemblyFormat = [{
    $target `by` custom<Number>($terms_param, $terms)
    attr-dict `:` functional-type(operands, results)
  }];
}

def VectorMathPatternsOp : RotaPatternsOp<"vector_math"> {
  let summary = "Computes `exp`, `log`, `tanh` and `erf` on vectors";
  let description = [{
    For `f32` and narrower floats, within [stated bounds](../cpu.md#math). Powers
    with small constant exponents become products and roots.

    ```mlir
    transform.apply_patterns to %payload { transform.apply_patterns.rota.vector_math } : !op
    ```
  }];
}

#endif // ROTA_TRANSFORMOPS_REGISTEROPS_TD
