//===- ExpressionOps.td - Ops that compute -----------------*- tablegen -*-===//

#ifndef ROTA_TRANSFORMOPS_EXPRESSIONOPS_TD
#define ROTA_TRANSFORMOPS_EXPRESSIONOPS_TD

include "rota/TransformOps/RotaTransformBase.td"

// The operands that every op with an expression has, and their syntax.
defvar ExpressionArguments = (ins StrAttr:$expression,
                                  StrArrayAttr:$param_names,
                                  Variadic<TransformParamTypeInterface>:$params);
defvar ExpressionFormat =
    "$expression `` custom<NamedParams>($param_names, $params, type($params))";

def DescribeOp : RotaTransformOp<"describe", [MatchOpInterface]> {
  let summary = "Reads an op's sizes and types, for expressions to use";
  let description = [{
    Returns a dictionary of facts, which later expressions of the sequence see
    under the given name. A size that is not static is the string `'?'`.

    | Fact | Meaning |
    |---|---|
    | `name` | The op's name |
    | `rank`, `size[i]` | How many loops the op has, and each one's trip count |
    | `iterations` | The product of the trip counts |
    | `reductions`, `reduction_loop[i]` | How many of the loops are reductions, and which |
    | `in_parallel` | Whether the op lies in an `scf.forall` or in GPU code |
    | `in_kernel` | Whether it lies in a `rota.kernel` |
    | `constant[i]` | Whether operand `i` is a constant, or a transposed or broadcast one |
    | `widest_bytes` | The size of the operands' widest element |
    | `operands`, `results` | How many there are |
    | `type[i]`, `bytes[i]` | The element type of operand `i`, and its size |
    | `shape[i][d]` | Dimension `d` of operand `i` |
    | `inner_loop[i]` | The loop that indexes the last dimension of a linalg op's operand `i`, or -1 |
    | `gathered[i]` | Whether operand `i` is a gather, or a slice of one, that `pack_operand` and `stage_operand` would do in place of their copy |
    | `on_tensors` | Whether no operand is a memref |

    These say what a *structured* op computes: a linalg op or a `linalg.softmax`,
    on tensors. A loop that the op lacks, or that has one iteration, is -1.

    | Fact | Meaning |
    |---|---|
    | `structured`, `elementwise` | Whether the op is one, and one that computes an element in each iteration |
    | `terms`, `longest_reduction` | The product of the reductions' trip counts, and the loop with the most |
    | `fastest_loop` | The loop along which the elements lie closest: those of a reduction's largest input, else the result's |
    | `reduces_rows` | Whether that loop is a reduction |
    | `next_loop` | The result's innermost parallel loop other than that |
    | `fastest_size`, `next_size` | Those two loops' trip counts, or 1 |
    | `crossing_loop` | Another loop along which an input of an elementwise op lies closest |
    | `slides` | Whether a reduction moves a window over an input |
    | `has_indices` | Whether the body uses `linalg.index` |
    | `has_epilogue` | Whether an elementwise op alone reads the result, and feeds no relayout |
    | `attention`, `query_loop` | Whether `online_softmax` takes the op; and, if the softmax runs along its last dimension, the loop of the queries |
    | `word_terms` | The most terms with which `group_terms` takes it, or 0 |
    | `fits_registers`, `vectorizes`, `reorders` | Whether `tile_registers` takes it: at all, with vectors, and with vectors along a reduction |
    | `fits_fragments` | Whether it reads only its operands and cannot trap, as `distribute_fragments` needs |
    | `product.found` | Whether it sums products of two inputs, whatever its name |
    | `product.row_stride` | How far a step along `product.row` moves in the left input's last dimension |
    | `product.right`, `product.left` | The filter, or else the input along which the result lies closest; and the other |
    | `product.row`, `product.column` | The result's innermost loops that only the left input has, and only the right |
    | `product.rows`, `product.columns` | Their trip counts, or 1 |
    | `product.all_rows` | How often each element of the right input is used |
    | `product.outer_row` | A further loop of the left input alone, if that has 8 iterations or more; else `row` |

    A gather or a scatter has loops too, and these facts about its whole
    relayout (see `match_relayouts`). For other ops they are 0, or 1 for the run.

    | Fact | Meaning |
    |---|---|
    | `relayout.bytes` | The size of the widest element that it reads or writes |
    | `relayout.choices` | The most choices that one of its gathers or scatters has |
    | `relayout.aligned_run` | How many elements of the last loop are always contiguous, aligned, and on one side of each border |
    | `relayout.read_loop` | The loop along which its first read lies closest; -1 if there is none, and for other ops |
    | `relayout.linear` | Whether no index or condition divides by what a loop gives |
    | `relayout.streams` | Whether it writes contiguous runs of a flat buffer, at linear places |
    | `relayout.transposes` | Whether it is straight, and a read lies closer by row than by column |
    | `relayout.transposed_bytes` | The size of one element from each such read |
    | `relayout.vectorizes` | Whether vectors can hold its elements |

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    transform.rota.describe<"mm"> %matmul : (!op) -> !transform.any_param
    transform.rota.require "mm.type[0] == 'f32' && mm.rank == 3"
    ```

    #### Return modes

    Only reads the handle. Fails silenceably unless it holds exactly one op.
  }];
  let arguments = (ins StrAttr:$name, TransformHandleTypeInterface:$target);
  let results = (outs TransformParamTypeInterface:$facts);
  let assemblyFormat = [{
    `<` $name `>` $target attr-dict `:` functional-type(operands, results)
  }];
}

def FilterOp : RotaTransformOp<"filter", [MatchOpInterface]> {
  let summary = "Keeps the ops for which a condition holds";
  let description = [{
    The expression sees each op's facts, as `describe` gives them, under the
    name `op`.

    ```mlir
    %all = transform.structured.match interface{LinalgOp} in %payload : (!op) -> !op
    %products = transform.rota.filter %all "op.product.found" : (!op) -> !op
    ```

    #### Return modes

    Only reads the handle. Fails definitely as `transform.rota.eval` does.
  }];
  let arguments = !con((ins TransformHandleTypeInterface:$targets),
                       ExpressionArguments);
  let results = (outs TransformHandleTypeInterface:$kept);
  let assemblyFormat = !strconcat("$targets ", ExpressionFormat,
      "attr-dict `:` `(` type($targets) `)` `->` type($kept)");
  let hasVerifier = 1;
}

def EvalOp : RotaTransformOp<"eval", [MatchOpInterface]> {
  let summary = "Computes a param";
  let description = [{
    Evaluates an expression to an integer or a string. If the op has a name,
    later expressions of the sequence see the value under it.

    ```mlir
    %bytes = transform.param.constant 4 : i64 -> !int
    %lanes = transform.rota.eval<"lanes"> "target.vector_bytes / size" with (size = %bytes : !int) -> !int
    %width = transform.rota.eval "2 * lanes" -> !int
    ```

    #### Return modes

    Fails definitely if the expression has no value: an unknown name, a
    division by zero, an overflow, or arithmetic on a string.
  }];
  let arguments = !con((ins OptionalAttr<StrAttr>:$name), ExpressionArguments);
  let results = (outs TransformParamTypeInterface:$result);
  let assemblyFormat = !strconcat("(`<` $name^ `>`)?", ExpressionFormat,
      "attr-dict `->` type($result)");
  let hasVerifier = 1;
}

def EvalAtRunTimeOp : RotaTransformOp<"eval_at_run_time"> {
  let summary = "Computes an index in the payload, from run-time sizes";
  let description = [{
    Emits the expression as index arithmetic before the linalg op `at`. Beside
    the usual names, it sees `size[i]`, the trip count of that op's loop `i`,
    or 1 for the loop -1; `iterations` and `terms`, the products of all trip
    counts and of the reductions'; `uses[i]`, that of the loops which operand `i`
    lacks; and `threads`, the number of threads when the kernel runs. What is known
    now is folded. Stock tiling ops take the result as a size.

    A run-time divisor counts as at least 1. If the op has a name, later ops of
    this kind in the sequence see the value under it.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %rows = transform.rota.eval_at_run_time "max(1, ceil_div(size[0], threads))" at %matmul : !op -> !op
    %tile, %forall = transform.structured.tile_using_forall %matmul tile_sizes [%rows] : (!op, !op) -> (!op, !op)
    ```

    #### Return modes

    Only reads the handle, and returns the op that gives the value. Fails
    silenceably unless the handle holds exactly one linalg op, and definitely
    as `transform.rota.eval` does.
  }];
  let arguments = !con((ins OptionalAttr<StrAttr>:$name,
                            TransformHandleTypeInterface:$at),
                       ExpressionArguments);
  let results = (outs TransformHandleTypeInterface:$result);
  let assemblyFormat = !strconcat("(`<` $name^ `>`)?", ExpressionFormat,
      "`at` $at attr-dict `:` type($at) `->` type($result)");
  let hasVerifier = 1;
}

def RequireOp : RotaTransformOp<"require", [MatchOpInterface]> {
  let summary = "Fails silenceably unless a condition holds";
  let description = [{
    How a rule or a matcher says what it takes.

    ```mlir
    transform.rota.require "target.vector_registers >= 16"
    ```

    #### Return modes

    Fails silenceably if the expression is 0, with the values of the names that
    it read, and definitely as `transform.rota.eval` does.
  }];
  let arguments = ExpressionArguments;
  let assemblyFormat = ExpressionFormat # "attr-dict";
  let hasVerifier = 1;
}

def IfOp : RotaTransformOp<"if",
    [NoRegionArguments,
     SingleBlockImplicitTerminator<"::mlir::transform::YieldOp">]> {
  let summary = "Runs one of two regions";
  let description = [{
    Runs the first region unless the expression is 0, and else the second. With
    results, both regions are needed.

    ```mlir
    %matmul = transform.structured.match ops{["linalg.matmul"]} in %payload : (!op) -> !op
    %tile = transform.rota.if "target.l1_bytes < 65536" -> !op {
      %tiled, %loop = transform.structured.tile_using_for %matmul tile_sizes [8] : (!op) -> (!op, !op)
      transform.yield %tiled : !op
    } else {
      transform.yield %matmul : !op
    }
    ```

    #### Return modes

    Returns what the region yields, and passes its failure on. Fails definitely
    as `transform.rota.eval` does.
  }];
  let arguments = ExpressionArguments;
  let results = (outs Variadic<Transform_AnyHandleOrParamType>:$results);
  let regions = (region SizedRegion<1>:$thenRegion,
                        MaxSizedRegion<1>:$elseRegion);
  let assemblyFormat = ExpressionFormat # [{
    (`->` type($results)^)? $thenRegion (`else` $elseRegion^)? attr-dict
  }];
  let hasVerifier = 1;
}

#endif // ROTA_TRANSFORMOPS_EXPRESSIONOPS_TD
