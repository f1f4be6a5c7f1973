//===- RotaTransformBase.td - Base class -------------------*- tablegen -*-===//

#ifndef ROTA_TRANSFORMOPS_ROTATRANSFORMBASE_TD
#define ROTA_TRANSFORMOPS_ROTATRANSFORMBASE_TD

include "mlir/Dialect/Transform/IR/TransformDialect.td"
include "mlir/Dialect/Transform/IR/TransformTypes.td"
include "mlir/Dialect/Transform/Interfaces/MatchInterfaces.td"
include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

class RotaTransformOp<string mnemonic, list<Trait> traits = []>
    : Op<Transform_Dialect, "rota." # mnemonic, traits # [
        DeclareOpInterfaceMethods<TransformOpInterface>,
        DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]> {
  let cppNamespace = "::rota";
}

class RotaPatternsOp<string mnemonic>
    : Op<Transform_Dialect, "apply_patterns.rota." # mnemonic,
         [DeclareOpInterfaceMethods<PatternDescriptorOpInterface>]> {
  let cppNamespace = "::rota";
  let assemblyFormat = "attr-dict";
}

#endif // ROTA_TRANSFORMOPS_ROTATRANSFORMBASE_TD
