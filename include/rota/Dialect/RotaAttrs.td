//===- RotaAttrs.td - Attributes of the payload dialect ----*- tablegen -*-===//

#ifndef ROTA_DIALECT_ROTAATTRS_TD
#define ROTA_DIALECT_ROTAATTRS_TD

include "mlir/Dialect/SCF/IR/DeviceMappingInterface.td"
include "mlir/IR/AttrTypeBase.td"
include "rota/Dialect/RotaDialect.td"

def Rota_TargetAttr : AttrDef<Rota_Dialect, "Target"> {
  let mnemonic = "target";
  let summary = "The machine that a module is compiled for";
  let description = [{
    Names a target as `-t` does, and may override any of its numeric facts. It
    is the `rota.target` attribute of a module; without one, the target is
    `host`.

    ```mlir
    module attributes {rota.target = #rota.target<"znver4", {cores = 8}>} {
    }
    ```
  }];
  let parameters = (ins StringRefParameter<"a CPU's name, or `host`">:$targetName,
                        OptionalParameter<"::mlir::DictionaryAttr">:$facts);
  let assemblyFormat = "`<` $targetName (`,` $facts^)? `>`";
  let genVerifyDecl = 1;
}

def Rota_ThreadsAttr : AttrDef<Rota_Dialect, "Threads",
    [DeclareAttrInterfaceMethods<DeviceMappingAttrInterface>]> {
  let mnemonic = "threads";
  let summary = "Maps a dimension of an `scf.forall` to all threads";
  let description = [{
    The iterations of a forall with this mapping are dealt to OpenMP threads in
    contiguous runs. On a GPU, each gets a thread of the grid.
    `transform.rota.run_on_threads` sets it.
  }];
}

def Rota_ClusterAttr : AttrDef<Rota_Dialect, "Cluster",
    [DeclareAttrInterfaceMethods<DeviceMappingAttrInterface>]> {
  let mnemonic = "cluster";
  let summary = "Maps a dimension of an `scf.forall` to a GPU's clusters";
  let description = [{
    Neighbouring clusters differ in the dimension at position 0. The foralls
    over blocks inside the loop share out the blocks of one cluster.

    ```mlir
    {mapping = [#rota.cluster<1>, #rota.cluster<0>]}
    ```
  }];
  let parameters = (ins "unsigned":$position);
  let assemblyFormat = "`<` $position `>`";
}

def Rota_PeersAttr : AttrDef<Rota_Dialect, "Peers",
    [DeclareAttrInterfaceMethods<DeviceMappingAttrInterface>]> {
  let mnemonic = "peers";
  let summary = "Offers a dimension of an `scf.forall` to the workers around it";
  let description = [{
    A `rota.collective` bufferizes to a forall with this mapping, which means
    what an unmapped one means. Where all workers of a GPU's thread loop would
    compute the same with it, they share its iterations and its buffers.
  }];
}

#endif // ROTA_DIALECT_ROTAATTRS_TD
