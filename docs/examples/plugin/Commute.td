//===- Commute.td - An example of a user's op --------------*- tablegen -*-===//

include "mlir/Dialect/Transform/IR/TransformDialect.td"
include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def CommuteOp : Op<Transform_Dialect, "example.commute", [
    DeclareOpInterfaceMethods<MemoryEffectsOpInterface>,
    TransformEachOpTrait, TransformOpInterface]> {
  let summary = "Swaps the two operands of each commutative op";
  let cppNamespace = "::example";

  let arguments = (ins TransformHandleTypeInterface:$targets);
  let assemblyFormat = "$targets attr-dict `:` type($targets)";
  let extraClassDeclaration = [{
    mlir::DiagnosedSilenceableFailure
    applyToOne(mlir::transform::TransformRewriter &rewriter,
               mlir::Operation *target,
               mlir::transform::ApplyToEachResultList &results,
               mlir::transform::TransformState &state);
  }];
}
