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
  let summary = "Maps a dimension of an `scf.forall` to CPU threads";
  let description = [{
    The iterations of a forall with this mapping are dealt to OpenMP threads in
    contiguous runs. `transform.rota.run_on_threads` sets it.
  }];
}

#endif // ROTA_DIALECT_ROTAATTRS_TD
