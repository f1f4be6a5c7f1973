//===- RelayoutOps.td - Gather and scatter -----------------*- tablegen -*-===//

#ifndef ROTA_DIALECT_RELAYOUTOPS_TD
#define ROTA_DIALECT_RELAYOUTOPS_TD

include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/DestinationStyleOpInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "rota/Dialect/RotaDialect.td"

class Rota_RelayoutOp<string mnemonic> : Op<Rota_Dialect, mnemonic,
    [ConditionallySpeculatable, DestinationStyleOpInterface, SingleBlock,
     DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
     DeclareOpInterfaceMethods<ReifyRankedShapedTypeOpInterface,
       ["reifyResultShapes"]>]> {
  let arguments = (ins Variadic<AnyType>:$inputs,
                       AnyTypeOf<[AnyRankedTensor, AnyMemRef]>:$dest);
  let results = (outs Optional<AnyRankedTensor>:$result);
  let regions = (region SizedRegion<1>:$region);

  let skipDefaultBuilders = 1;
  let builders = [
    // The body has its arguments, and no terminator yet.
    OpBuilder<(ins "::mlir::ValueRange":$inputs, "::mlir::Value":$dest)>
  ];
  let assemblyFormat = [{
    (`ins` `(` $inputs^ `:` type($inputs) `)`)? `outs` `(` $dest `:` type($dest) `)`
    $region attr-dict (`->` type($result)^)?
  }];
  let hasCanonicalizeMethod = 1;
  let hasRegionVerifier = 1;

  let extraClassDeclaration = [{
    ::mlir::MutableOperandRange getDpsInitsMutable() { return getDestMutable(); }
    ::mlir::Speculation::Speculatability getSpeculatability() {
      return ::mlir::Speculation::NotSpeculatable;
    }
  }];
}

def Rota_GatherOp : Rota_RelayoutOp<"gather"> {
  let summary = "Fills each element from a source, or with a padding value";
  let description = [{
    The region gets the index of an element of `dest`, and ends in a
    `rota.choose` of what goes there: an element of a source, a padding value,
    or nothing, which keeps what `dest` holds. An input is a source if it is a
    tensor or a memref, and else a padding value. All have the element type of
    `dest`. The index that is chosen must be in bounds; the others need not be.

    The region holds pure ops on scalars. The op has a result if `dest` is a
    tensor. A memref `dest` must not overlap a source.

    ```mlir
    // The transpose of %x, below one row of zeros.
    %y = rota.gather ins(%x, %zero : tensor<4x8xf32>, f32) outs(%empty : tensor<9x4xf32>) {
    ^bb0(%i: index, %j: index):
      %column = arith.subi %i, %c1 : index
      %inside = arith.cmpi sge, %i, %c1 : index
      rota.choose input 0[%j, %column] if %inside, input 1
    } -> tensor<9x4xf32>
    ```
  }];
}

def Rota_ScatterOp : Rota_RelayoutOp<"scatter"> {
  let summary = "Sends each element to a place in the destination, or drops it";
  let description = [{
    The region gets the index of an element of the only input, and ends in a
    `rota.choose` of where that goes: to an element of `dest`, or nowhere. No two
    elements may go to one place. The rest of `dest` keeps what it holds, so
    padding is a `rota.gather` into `dest` that skips what the scatter writes.

    In all else it is like `rota.gather`. Its tiles are tiles of the input, and
    each has all of `dest`.

    ```mlir
    // The transpose of %x, without its first row.
    %y = rota.scatter ins(%x : tensor<4x8xf32>) outs(%empty : tensor<7x4xf32>) {
    ^bb0(%i: index, %j: index):
      %row = arith.subi %j, %c1 : index
      %kept = arith.cmpi sge, %j, %c1 : index
      rota.choose dest[%row, %i] if %kept, skip
    } -> tensor<7x4xf32>
    ```
  }];
}

def Rota_ChooseOp : Op<Rota_Dialect, "choose",
    [AttrSizedOperandSegments, ParentOneOf<["GatherOp", "ScatterOp"]>, Pure,
     Terminator]> {
  let summary = "Says where one element of a gather or scatter comes from or goes";
  let description = [{
    Takes the first choice whose condition holds. The last has no condition. A
    gather chooses `input N[indices]`, `input N` or `skip`, and a scatter
    `dest[indices]` or `skip`.
  }];
  let arguments = (ins Variadic<I1>:$conditions,
                       VariadicOfVariadic<Index, "index_counts">:$indices,
                       DenseI32ArrayAttr:$index_counts,
                       DenseI64ArrayAttr:$targets);
  let builders = [OpBuilder<(ins "::llvm::ArrayRef<Choice>":$choices)>];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    ::llvm::SmallVector<Choice> getChoices();
  }];
}

def Rota_UpdateOp : Op<Rota_Dialect, "update",
    [AllTypesMatch<["dest", "result"]>, DestinationStyleOpInterface,
     NoTerminator, RecursiveMemoryEffects, SingleBlock,
     DeclareOpInterfaceMethods<ReifyRankedShapedTypeOpInterface,
       ["reifyResultShapes"]>]> {
  let summary = "Changes a tensor through a buffer";
  let description = [{
    Runs its body once, on a buffer that holds the elements of `dest`, and
    returns what the buffer holds then. It is the buffer of `dest` itself where
    nothing needs the old values. The buffer must not be used after the op.
    With `overwrites`, the body needs and keeps none of the old values.

    The iterations of an `scf.forall` can insert only slices into a tensor. In
    this op they can scatter.

    ```mlir
    %y = rota.update %x : tensor<8xf32> {
    ^bb0(%buffer: memref<8xf32, strided<[?], offset: ?>>):
      memref.store %one, %buffer[%i] : memref<8xf32, strided<[?], offset: ?>>
    }
    ```
  }];
  let arguments = (ins AnyRankedTensor:$dest, UnitAttr:$overwrites);
  let results = (outs AnyRankedTensor:$result);
  let regions = (region SizedRegion<1>:$region);

  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<(ins "::mlir::Value":$dest)>];
  let assemblyFormat = [{
    (`overwrites` $overwrites^)? $dest `:` type($dest) $region attr-dict
  }];
  let hasRegionVerifier = 1;
  let extraClassDeclaration = [{
    ::mlir::BlockArgument getBuffer() { return getBody()->getArgument(0); }
    ::mlir::MutableOperandRange getDpsInitsMutable() { return getDestMutable(); }
  }];
}

#endif // ROTA_DIALECT_RELAYOUTOPS_TD
