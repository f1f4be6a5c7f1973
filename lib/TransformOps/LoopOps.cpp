//===- LoopOps.cpp - Ops on loops -----------------------------------------===//

#include "rota/TransformOps/LoopOps.h"

#include "Rewriting.h"
#include "rota/Dialect/RotaDialect.h"
#include "rota/Transforms/CPU/InterchangeLoops.h"

using namespace rota;

#define GET_OP_CLASSES
#include "rota/TransformOps/LoopOps.cpp.inc"

DiagnosedSilenceableFailure
InterchangeLoopsOp::apply(TransformRewriter &rewriter,
                          TransformResults &results, TransformState &state) {
  Operands operands(state);
  auto outer = operands.getOne<scf::ForOp>(getOuter(), "one scf.for");
  auto inner = operands.getOne<scf::ForOp>(getInner(), "one scf.for");
  if (llvm::Error refusal =
          operands.plan([&] { return checkInterchange(outer, inner); }))
    return reportRefusal(*this, results, "interchange the loops",
                         std::move(refusal));
  interchangeLoops(rewriter, outer, inner);
  return DiagnosedSilenceableFailure::success();
}

void InterchangeLoopsOp::getEffects(Effects &effects) {
  rewritesInPlace(*this, effects);
}

static llvm::Error checkUnmapped(scf::ForallOp loop) {
  ArrayAttr mapping = loop.getMappingAttr();
  if (mapping && !llvm::all_of(mapping, llvm::IsaPred<ThreadsAttr>))
    return refuse(loop.getLoc(),
                  "the loop is already mapped to something else");
  return llvm::Error::success();
}

DiagnosedSilenceableFailure RunOnThreadsOp::apply(TransformRewriter &rewriter,
                                                  TransformResults &results,
                                                  TransformState &state) {
  Operands operands(state);
  auto loops = operands.getAll<scf::ForallOp>(getLoops(), "scf.forall ops");
  if (llvm::Error refusal = operands.checkEach(loops, checkUnmapped))
    return reportRefusal(*this, results, "run the loop on threads",
                         std::move(refusal));
  for (scf::ForallOp loop : loops)
    rewriter.modifyOpInPlace(loop, [&] {
      loop.setMappingAttr(rewriter.getArrayAttr(SmallVector<Attribute>(
          loop.getRank(), ThreadsAttr::get(getContext()))));
    });
  return DiagnosedSilenceableFailure::success();
}

void RunOnThreadsOp::getEffects(Effects &effects) {
  rewritesInPlace(*this, effects);
}

namespace {
struct LoopExtension : transform::TransformDialectExtension<LoopExtension> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(LoopExtension)

  void init() {
    declareGeneratedDialect<RotaDialect>();
    registerTransformOps<
#define GET_OP_LIST
#include "rota/TransformOps/LoopOps.cpp.inc"
        >();
  }
};
} // namespace

void rota::registerLoopOps(DialectRegistry &registry) {
  registry.addExtensions<LoopExtension>();
}
