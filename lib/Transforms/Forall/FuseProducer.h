//===- FuseProducer.h - Tiles made where they are read ----------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_FORALL_FUSEPRODUCER_H
#define ROTA_LIB_TRANSFORMS_FORALL_FUSEPRODUCER_H

#include "Tiles.h"

namespace rota {

/// A dense box that serves a read, and the op before which it can be made.
struct Demand {
  Box box;
  Operation *site;
};
Demand getDemand(IndexAlgebra &algebra, const Read &read, scf::ForallOp loop);

/// The readers of `tensor` in the body of `loop`.
SmallVector<OpOperand *> getReadersIn(scf::ForallOp loop, Value tensor);

/// Gives each read of `producer` in `loop` a tile of its own, and erases
/// `producer` unless something else reads it. It is a view, or an op that
/// `planProducerFusion` accepts.
void sinkProducer(RewriterBase &rewriter, Operation *producer,
                  scf::ForallOp loop);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_FORALL_FUSEPRODUCER_H
