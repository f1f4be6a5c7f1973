//===- Softmax.h - Softmax and attention ------------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_STRUCTURED_SOFTMAX_H
#define ROTA_TRANSFORMS_STRUCTURED_SOFTMAX_H

#include "rota/Transforms/Structured/Loops.h"

namespace rota {

/// Turns a softmax that is spelled out in linalg ops into `linalg.softmax`.
void populateRaiseSoftmaxPatterns(RewritePatternSet &patterns);

llvm::Error checkSoftmax(linalg::SoftmaxOp softmax);

/// The maximum, the exponentials, their sum, and the scaling.
using SoftmaxSteps = std::array<Operation *, 4>;
SoftmaxSteps expandSoftmax(RewriterBase &rewriter, linalg::SoftmaxOp softmax);

/// A contraction that sums over the dimension of a softmax.
struct Attention {
  LinalgOp contraction;
  linalg::SoftmaxOp softmax;
  /// The contraction's operands.
  OpOperand *weights, *values;
  /// The contraction's loop along the softmax's dimension.
  unsigned keyLoop;
};

/// Refuses any other op, and says why.
llvm::Expected<Attention> matchAttention(Operation *op);

/// The innermost loop of the weights that the values lack, or -1. It is -1 too
/// unless the softmax runs along its last dimension.
int64_t findQueryLoop(const Attention &attention);

/// The softmax, and the ops that compute its input for nothing else, up to the
/// first contraction.
SmallVector<Operation *> findScoreOps(const Attention &attention);

/// Refuses a `block` below 1, and an `innermost` loop, unless it is -1, that
/// the weights and the result do not share.
llvm::Error checkOnlineSoftmax(const Attention &attention, int64_t block,
                               int64_t innermost);

/// Computes the attention `block` keys at a time, and returns that loop. The
/// temporaries lie closest along the contraction's loop `innermost`.
Operation *makeSoftmaxOnline(RewriterBase &rewriter, const Attention &attention,
                             int64_t block, int64_t innermost);

} // namespace rota

#endif // ROTA_TRANSFORMS_STRUCTURED_SOFTMAX_H
