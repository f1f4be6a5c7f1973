//===- RotaOps.td - Ops of the payload dialect -------------*- tablegen -*-===//

#ifndef ROTA_DIALECT_ROTAOPS_TD
#define ROTA_DIALECT_ROTAOPS_TD

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "rota/Dialect/RotaDialect.td"

class Rota_Op<string mnemonic, list<Trait> traits = []>
    : Op<Rota_Dialect, mnemonic, traits>;

def Rota_KernelOp : Rota_Op<"kernel",
    [AffineScope, IsolatedFromAbove, RecursiveMemoryEffects,
     SingleBlockImplicitTerminator<"YieldOp">]> {
  let summary = "A root op and what is fused with it, scheduled on their own";
  let description = [{
    Runs its body once, on its operands. The body is isolated from above, so
    cleaning it up or rolling it back costs nothing for the rest of the
    function. The op that the kernel was cut around carries `rota.root`.

    ```mlir
    %y = rota.kernel(%x) : (tensor<8xf32>) -> tensor<8xf32> {
    ^bb0(%in: tensor<8xf32>):
      %out = math.exp %in {rota.root} : tensor<8xf32>
      rota.yield %out : tensor<8xf32>
    }
    ```
  }];
  let arguments = (ins Variadic<AnyType>:$inputs);
  let results = (outs Variadic<AnyType>:$results);
  let regions = (region SizedRegion<1>:$bodyRegion);
  let assemblyFormat = [{
    `(` $inputs `)` attr-dict `:` functional-type($inputs, $results) $bodyRegion
  }];
  let hasRegionVerifier = 1;
  let extraClassDeclaration = [{
    /// The first op that carries `rota.root`, or null.
    ::mlir::Operation *getRoot();
  }];
}

def Rota_YieldOp : Rota_Op<"yield",
    [HasParent<"KernelOp">, Pure, ReturnLike, Terminator]> {
  let summary = "Gives a kernel its results";
  let arguments = (ins Variadic<AnyType>:$values);
  let builders = [OpBuilder<(ins), [{ build($_builder, $_state, ::mlir::ValueRange()); }]>];
  let assemblyFormat = "attr-dict ($values^ `:` type($values))?";
}

def Rota_NumThreadsOp : Rota_Op<"num_threads", [Pure]> {
  let summary = "How many CPU threads a parallel loop may use, at least 1";
  let description = [{
    Read when the kernel runs, so that one binary suits every machine.

    ```mlir
    %threads = rota.num_threads
    ```
  }];
  let results = (outs Index:$result);
  let assemblyFormat = "attr-dict";
}

def Rota_PrefetchOp : Rota_Op<"prefetch",
    [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let summary = "Fetches the cache line of a tensor's element ahead of its use";
  let description = [{
    `memref.prefetch` for tensors, to which it bufferizes. It never causes a
    copy, and its indices may lie out of bounds. `locality` runs from 0, for
    data that is used once, to 3, for the nearest cache.

    ```mlir
    rota.prefetch %c[%i, %j] locality 3 : tensor<?x?xf32>
    ```
  }];
  let arguments = (ins AnyRankedTensor:$source,
                       Variadic<Index>:$indices,
                       ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<3>]>:$locality);
  let assemblyFormat = [{
    $source `[` $indices `]` `locality` $locality attr-dict `:` type($source)
  }];
  let hasVerifier = 1;
}

def Rota_WordDotOp : Rota_Op<"word_dot",
    !listconcat([Pure, SameOperandsAndResultType], ElementwiseMappable.traits)> {
  let summary = "Adds the products of the narrow integers in two words";
  let description = [{
    With 2 terms, each word holds two signed 16-bit numbers. With 4, `left` holds
    unsigned bytes and `right` signed ones. The sum wraps, and never saturates.

    ```mlir
    %total = rota.word_dot %sum, %left, %right terms 4 : vector<16xi32>
    ```
  }];
  defvar Words = AnyTypeOf<[I32, FixedVectorOfNonZeroRankOf<[I32]>]>;
  let arguments = (ins Words:$sum, Words:$left, Words:$right,
                       ConfinedAttr<I32Attr, [IntIsOneOf<[2, 4]>]>:$terms);
  let results = (outs Words:$result);
  let assemblyFormat = [{
    $sum `,` $left `,` $right `terms` $terms attr-dict `:` type($result)
  }];
}

#endif // ROTA_DIALECT_ROTAOPS_TD
