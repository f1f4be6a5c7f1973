//===- FuseForalls.h - Three ways to fuse two foralls -----------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_FORALL_FUSEFORALLS_H
#define ROTA_LIB_TRANSFORMS_FORALL_FUSEFORALLS_H

#include "Tiles.h"
#include "rota/Transforms/Forall/Fusion.h"

namespace rota {

/// Where one result of the producer goes.
struct Flow {
  /// The view that it has passed last, or null.
  Operation *view = nullptr;
  /// The uses in the consumer's body, of the result or of a shared tensor that
  /// starts as it.
  SmallVector<OpOperand *> readers;
  /// The consumer's results that start as it.
  SmallVector<unsigned> destinations;
  /// The views of it that lead into the consumer.
  std::vector<Flow> views;
  SmallVector<OpOperand *> outsideUses;

  bool reachesConsumer() const {
    return !readers.empty() || !destinations.empty() || !views.empty();
  }
};

struct LoopPair {
  scf::ForallOp producer, consumer;
  SmallVector<Flow, 1> flows;

  bool sharesTensor() const {
    return llvm::any_of(flows, std::mem_fn(&Flow::reachesConsumer));
  }
};

/// Each iteration of the consumer runs one of the producer. Returns a null edit
/// unless it reads only what that one writes.
llvm::Expected<ForallEdit> planPairedFusion(const LoopPair &pair,
                                            FusionBudget &budget);

// These edits expect that only the consumer's body reads the producer's results
// and their views.

/// The consumer's threads run the producer together.
llvm::Expected<ForallEdit> planCollectiveFusion(const LoopPair &pair,
                                                FusionBudget &budget);

/// Each read runs the iterations of the producer that it needs.
llvm::Expected<ForallEdit> planRecomputingFusion(const LoopPair &pair,
                                                 FusionBudget &budget);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_FORALL_FUSEFORALLS_H
