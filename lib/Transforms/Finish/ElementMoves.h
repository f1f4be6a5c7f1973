//===- ElementMoves.h - Ops that only move elements -------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_FINISH_ELEMENTMOVES_H
#define ROTA_TRANSFORMS_FINISH_ELEMENTMOVES_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/PatternMatch.h"

namespace rota {

/// Rewrites pack, unpack, gather, scatter and bitcast as one read or write an
/// element. Unlike the stock rewrites, these take any sizes, dynamic ones too.
void populateElementMovePatterns(RewritePatternSet &patterns);

} // namespace rota

#endif // ROTA_TRANSFORMS_FINISH_ELEMENTMOVES_H
