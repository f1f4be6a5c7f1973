//===- StreamOps.td - Writes that bypass the caches --------*- tablegen -*-===//

#ifndef ROTA_DIALECT_STREAMOPS_TD
#define ROTA_DIALECT_STREAMOPS_TD

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "rota/Dialect/RotaDialect.td"

def Rota_StreamingOp : Op<Rota_Dialect, "streaming",
    [NoRegionArguments, NoTerminator, RecursiveMemoryEffects, SingleBlock]> {
  let summary = "Bounds how long the writes of `rota.stream` may wait";
  let description = [{
    Runs its body once. What a `rota.stream` in it writes is sure to be in
    memory only when the body ends, and nothing else in the body may touch it.
    The copies bypass the caches if `bypasses` is true. Only for a CPU.

    ```mlir
    rota.streaming if %is_large {
      rota.stream %count from %tile[%c0] to %result[%start] : memref<64xf32>, memref<?xf32>
    }
    ```
  }];
  let arguments = (ins I1:$bypasses);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = "`if` $bypasses $region attr-dict";
  let hasVerifier = 1;
}

def Rota_StreamOp : Op<Rota_Dialect, "stream",
    [AllElementTypesMatch<["source", "dest"]>]> {
  let summary = "Copies a run of elements to a result that is too large to cache";
  let description = [{
    Writes whole cache lines without reading them first, at any alignment. A
    copy that ends inside a line is joined with a later one that starts there,
    if the copies come back to at most 1024 such places, in one order.

    It must lie in a `rota.streaming`, with no parallel loop between the two.
  }];
  let arguments = (ins Index:$count,
                       Arg<MemRefRankOf<[AnyType], [1]>, "", [MemRead]>:$source,
                       Index:$source_index,
                       Arg<MemRefRankOf<[AnyType], [1]>, "", [MemWrite]>:$dest,
                       Index:$dest_index);
  let assemblyFormat = [{
    $count `from` $source `[` $source_index `]` `to` $dest `[` $dest_index `]`
    attr-dict `:` type($source) `,` type($dest)
  }];
  let hasFolder = 1;
  let hasVerifier = 1;
}

#endif // ROTA_DIALECT_STREAMOPS_TD
