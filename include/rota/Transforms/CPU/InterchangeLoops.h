//===- InterchangeLoops.h - Swapping two loops ------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_CPU_INTERCHANGELOOPS_H
#define ROTA_TRANSFORMS_CPU_INTERCHANGELOOPS_H

#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace rota {

llvm::Error checkInterchange(scf::ForOp outer, scf::ForOp inner);

/// Makes `inner` the parent of `outer`. Every op stays the same op.
void interchangeLoops(RewriterBase &rewriter, scf::ForOp outer,
                      scf::ForOp inner);

} // namespace rota

#endif // ROTA_TRANSFORMS_CPU_INTERCHANGELOOPS_H
