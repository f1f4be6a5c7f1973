//===- TileMoveOps.td - Tiles on their way -----------------*- tablegen -*-===//

#ifndef ROTA_DIALECT_TILEMOVEOPS_TD
#define ROTA_DIALECT_TILEMOVEOPS_TD

include "mlir/Dialect/LLVMIR/LLVMOpBase.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "rota/Dialect/RotaDialect.td"

def Rota_FetchTileOp : Op<Rota_Dialect, "fetch_tile"> {
  let summary = "Brings a box of a buffer into shared memory, for tensor cores";
  let description = [{
    All of a block's threads run it together. The tile lasts until the end of
    the op's block, and the launch must not write the source. Elements beyond
    the source are zeros; `in_bounds` says along which dimensions there are none.

    The box is 1 except along its last dimension and one other, which makes its
    *lines*. Those are cut into *panels* of `span` bytes, which lie one after
    another. In each, the pieces of 16 bytes are permuted as by TMA's swizzle of
    that width. Every line of the source must start at a multiple of 16 bytes.

    ```mlir
    %tile = rota.fetch_tile %a[%i, %k] box [128, 64] span 128 in_bounds [true, false] : memref<4096x1000xf16>
    ```
  }];
  let arguments = (ins Arg<AnyStridedMemRef, "", [MemRead]>:$source,
                       Variadic<Index>:$indices,
                       DenseI64ArrayAttr:$box,
                       ConfinedAttr<I32Attr, [IntIsOneOf<[32, 64, 128]>]>:$span,
                       DenseBoolArrayAttr:$in_bounds,
                       UnitAttr:$for_wgmma);
  let results = (outs LLVM_PointerInAddressSpace<3>:$tile);
  let assemblyFormat = [{
    $source `[` $indices `]` `box` $box `span` $span `in_bounds` $in_bounds
    attr-dict `:` type($source)
  }];
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    /// The dimension along which the lines follow each other.
    unsigned getLineDim();
  }];
}

def Rota_StoreFragmentsOp : Op<Rota_Dialect, "store_fragments",
    [AttrSizedOperandSegments]> {
  let summary = "Stores the 16 rows that a warp holds as accumulators";
  let description = [{
    All of a warp runs it together, on the same indices. Lane *l* holds the rows
    *l* / 4 and *l* / 4 + 8, and of every 8 columns the two from 2 (*l* mod 4) on.
    `values` lists its first row, and then its second. The rows and the columns
    run along the two `dims`, and the first column is a multiple of 16. Elements
    beyond the buffer are skipped; `in_bounds` says along which of the two there
    are none. The buffer is dense, and aligned to 16 bytes.
  }];
  let arguments = (ins Variadic<AnyType>:$values,
                       Arg<AnyStridedMemRef, "", [MemWrite]>:$dest,
                       Variadic<Index>:$indices,
                       DenseI64ArrayAttr:$dims,
                       DenseBoolArrayAttr:$in_bounds);
  let assemblyFormat = [{
    `(` $values `)` `to` $dest `[` $indices `]` `dims` $dims `in_bounds` $in_bounds
    attr-dict `:` type($dest) custom<ElementTypes>(ref($values), ref(type($dest)), type($values))
  }];
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    int64_t getColumns() { return 2 * std::ssize(getValues()); }
    /// What this lane holds of the 8 columns `group` in its row `half`.
    ::mlir::ValueRange getPair(int64_t half, int64_t group) {
      return getValues().slice(half * getColumns() / 4 + 2 * group, 2);
    }
  }];
}

def Rota_TensorMapOp : Op<Rota_Dialect, "tensor_map", [Pure]> {
  let summary = "Describes a buffer to TMA";
  let description = [{
    The result points to a tensor map for copies of `box`, whose last dimension
    is as wide as its swizzle. The op stands in a launch, and the buffer comes
    from outside that. The host encodes the map, and passes it by value.

    ```mlir
    %map = rota.tensor_map %a box [128, 64] : memref<4096x1000xf16>
    ```
  }];
  let arguments = (ins AnyStridedMemRef:$source, DenseI64ArrayAttr:$box);
  let results = (outs LLVM_PointerInAddressSpace<0>:$map);
  let assemblyFormat = "$source `box` $box attr-dict `:` type($source)";
  let hasVerifier = 1;
  let extraClassDeclaration = [{
    static constexpr unsigned kBytes = 128, kAlignment = 64;
    static constexpr int64_t kMaxRank = 5, kMaxBox = 256;
    /// The type of the parameter that holds a map.
    static ::mlir::Type getStorageType(::mlir::MLIRContext *context);
  }];
}

def Rota_NumMultiprocessorsOp : Op<Rota_Dialect, "num_multiprocessors", [Pure]> {
  let summary = "How many multiprocessors the call's GPU has";
  let description = [{
    Only the host can ask.

    ```mlir
    %count = rota.num_multiprocessors
    ```
  }];
  let results = (outs Index:$result);
  let assemblyFormat = "attr-dict";
}

#endif // ROTA_DIALECT_TILEMOVEOPS_TD
