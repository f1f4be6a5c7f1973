//===- NeighborOps.cpp - Ops that find relayouts to fuse ------------------===//

#include "rota/TransformOps/NeighborOps.h"

#include "Rewriting.h"
#include "rota/Transforms/Layout/Neighbors.h"

using namespace rota;

#define GET_OP_CLASSES
#include "rota/TransformOps/NeighborOps.cpp.inc"

static constexpr llvm::StringLiteral kNoun = "ops with a destination";

DiagnosedSilenceableFailure MatchChainsOp::apply(TransformRewriter &,
                                                 TransformResults &results,
                                                 TransformState &state) {
  Operands operands(state);
  auto ops = operands.getAll<DestinationStyleOpInterface>(getTargets(), kNoun);
  if (llvm::Error refusal = operands.takeRefusal())
    return reportRefusal(*this, results, "match chains", std::move(refusal));
  SetVector<Value> starts, ends;
  for (DestinationStyleOpInterface op : ops) {
    findChainStarts(op, starts);
    if (Value end = findChainEnd(op))
      ends.insert(end);
  }
  results.setValues(cast<OpResult>(getStarts()), starts.getArrayRef());
  results.setValues(cast<OpResult>(getEnds()), ends.getArrayRef());
  return DiagnosedSilenceableFailure::success();
}

void MatchChainsOp::getEffects(Effects &effects) { onlyReads(*this, effects); }

DiagnosedSilenceableFailure MatchNeighborsOp::apply(TransformRewriter &,
                                                    TransformResults &results,
                                                    TransformState &state) {
  Operands operands(state);
  auto ops = operands.getAll<DestinationStyleOpInterface>(getTargets(), kNoun);
  if (llvm::Error refusal = operands.takeRefusal())
    return reportRefusal(*this, results, "match neighbors", std::move(refusal));
  SetVector<Operation *> neighbors;
  for (DestinationStyleOpInterface op : ops)
    findNeighbors(op, neighbors);
  results.set(cast<OpResult>(getNeighbors()), neighbors.getArrayRef());
  return DiagnosedSilenceableFailure::success();
}

void MatchNeighborsOp::getEffects(Effects &effects) {
  onlyReads(*this, effects);
}

namespace {
struct NeighborExtension
    : transform::TransformDialectExtension<NeighborExtension> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(NeighborExtension)

  void init() {
    registerTransformOps<
#define GET_OP_LIST
#include "rota/TransformOps/NeighborOps.cpp.inc"
        >();
  }
};
} // namespace

void rota::registerNeighborOps(DialectRegistry &registry) {
  registry.addExtensions<NeighborExtension>();
}
