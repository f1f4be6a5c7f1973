//===- LoopResults.h - Adding and dropping results --------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_FORALL_LOOPRESULTS_H
#define ROTA_LIB_TRANSFORMS_FORALL_LOOPRESULTS_H

#include "Tiles.h"
#include "rota/Transforms/Refusal.h"

namespace rota {

/// Replaces `loop` with one that has the same body and more results.
scf::ForallOp appendResults(RewriterBase &rewriter, scf::ForallOp loop,
                            ValueRange inits);

/// Replaces `loop` with one that has the same body, without those of the
/// results `numbers` that nothing reads.
scf::ForallOp dropUnreadResults(RewriterBase &rewriter, scf::ForallOp loop,
                                ArrayRef<unsigned> numbers);

/// Has the body read the init of result `number` itself, not the shared tensor.
void readInitDirectly(RewriterBase &rewriter, scf::ForallOp loop,
                      unsigned number);

/// Also starts the result from an empty tensor, which `loop` must cover.
void detachInit(RewriterBase &rewriter, scf::ForallOp loop, unsigned number);

/// Where result `number` covers and becomes the next value that the serial loop
/// around it carries, starts it from the last one, so that it can be hoisted.
void adoptCarriedInit(RewriterBase &rewriter, scf::ForallOp loop,
                      unsigned number);

/// Refuses to detach an init of which some elements might reach the result.
llvm::Error checkInitIsOverwritten(IndexAlgebra &algebra, scf::ForallOp loop,
                                   unsigned number);

/// The number of the result whose init `use` of `loop` is.
unsigned getResultNumber(scf::ForallOp loop, OpOperand *use);

/// Erases the terminator of `loop`, and moves the rest of its body to before
/// `place`. The shared tensors must be unused by then. Erases `loop`.
void inlineBody(RewriterBase &rewriter, scf::ForallOp loop, Operation *place,
                ValueRange inductionVars);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_FORALL_LOOPRESULTS_H
