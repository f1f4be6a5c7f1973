//===- BufferOps.cpp - Ops on buffers -------------------------------------===//

#include "rota/TransformOps/BufferOps.h"

#include "Rewriting.h"
#include "rota/Transforms/Finish/Bufferize.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace rota;

#define GET_OP_CLASSES
#include "rota/TransformOps/BufferOps.cpp.inc"

/// Returns the module that `targets` cover. Calls tie functions together, so
/// one cannot change its convention alone.
static llvm::Expected<ModuleOp> getCoveredModule(ArrayRef<Operation *> targets,
                                                 Location handleLoc) {
  constexpr llvm::StringLiteral kRemedy =
      "pass the module, or all of its functions";
  if (targets.empty())
    return refuse(handleLoc, "the handle is empty", kRemedy);
  if (targets.size() == 1 && isa<ModuleOp>(targets.front()))
    return cast<ModuleOp>(targets.front());

  auto module = targets.front()->getParentOfType<ModuleOp>();
  for (Operation *op : targets)
    if (!isa<func::FuncOp>(op) || op->getParentOp() != module)
      return refuse(op->getLoc(),
                    "the handle holds a '" + op->getName().getStringRef() + "'",
                    kRemedy);
  DenseSet<Operation *> covered(llvm::from_range, targets);
  for (auto function : module.getOps<func::FuncOp>())
    if (!function.isExternal() && !covered.contains(function))
      return refuse(function.getLoc(),
                    "the handle leaves out '" + function.getName() + "'",
                    kRemedy);
  return module;
}

DiagnosedSilenceableFailure
BufferizeOp::apply(transform::TransformRewriter &rewriter,
                   transform::TransformResults &results,
                   transform::TransformState &state) {
  auto targets = llvm::to_vector(state.getPayloadOps(getTarget()));
  llvm::Expected<ModuleOp> module = getCoveredModule(targets, getLoc());
  if (llvm::Error refusal =
          module ? checkBufferizable(*module) : module.takeError())
    return reportRefusal(*this, results, "bufferize", std::move(refusal));
  if (failed(bufferize(*module)))
    return emitDefiniteFailure("One-Shot Bufferize failed");
  results.set(cast<OpResult>(getBufferized()), targets);
  return DiagnosedSilenceableFailure::success();
}

void BufferizeOp::getEffects(
    SmallVectorImpl<MemoryEffects::EffectInstance> &effects) {
  transform::consumesHandle(getTargetMutable(), effects);
  transform::producesHandle((*this)->getOpResults(), effects);
  transform::modifiesPayload(effects);
}

namespace {
struct BufferExtension : transform::TransformDialectExtension<BufferExtension> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(BufferExtension)

  void init() {
    declareGeneratedDialect<bufferization::BufferizationDialect>();
    declareGeneratedDialect<linalg::LinalgDialect>();
    declareGeneratedDialect<memref::MemRefDialect>();
    registerTransformOps<
#define GET_OP_LIST
#include "rota/TransformOps/BufferOps.cpp.inc"
        >();
  }
};
} // namespace

void rota::registerBufferOps(DialectRegistry &registry) {
  registry.addExtensions<BufferExtension>();
}
