//===- Commute.cpp - An example of a plugin -------------------------------===//

#include "mlir/Dialect/Transform/IR/TransformDialect.h"
#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"

#define GET_OP_CLASSES
#include "Commute.h.inc"
#define GET_OP_CLASSES
#include "Commute.cpp.inc"

using namespace mlir;
using example::CommuteOp;

DiagnosedSilenceableFailure
CommuteOp::applyToOne(transform::TransformRewriter &rewriter, Operation *target,
                      transform::ApplyToEachResultList &results,
                      transform::TransformState &state) {
  if (!target->hasTrait<OpTrait::IsCommutative>() ||
      target->getNumOperands() != 2)
    return emitSilenceableError()
           << "'" << target->getName() << "' does not commute";
  rewriter.modifyOpInPlace(target, [&] {
    target->setOperands({target->getOperand(1), target->getOperand(0)});
  });
  return DiagnosedSilenceableFailure::success();
}

void CommuteOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  transform::onlyReadsHandle(getTargetsMutable(), effects);
  transform::modifiesPayload(effects);
}

namespace {
struct Extension : transform::TransformDialectExtension<Extension> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Extension)

  void init() { registerTransformOps<CommuteOp>(); }
};
} // namespace

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {
      MLIR_PLUGIN_API_VERSION, "Commute", "1",
      [](DialectRegistry *registry) { registry->addExtensions<Extension>(); }};
}
