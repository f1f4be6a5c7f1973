//===- Operands.h - Operands for registers ----------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_STRUCTURED_OPERANDS_H
#define ROTA_TRANSFORMS_STRUCTURED_OPERANDS_H

#include "rota/Transforms/Structured/Loops.h"

namespace rota {

struct PanelRequest {
  int64_t operand, loop, width;
};

struct PreparedOp {
  Operation *op;
  /// The ops that now compute its operands.
  SmallVector<Operation *> producers;
};

llvm::Error checkPackPanels(LinalgOp op, const PanelRequest &request);

/// Has `op` read a copy of an input in which each `width` iterations of a loop
/// lie together. A constant is copied at once.
PreparedOp packPanels(RewriterBase &rewriter, LinalgOp op,
                      const PanelRequest &request);

llvm::Error checkInput(LinalgOp op, int64_t operand);

/// Moves the conversion of a narrow input, if it has one, into an op of its
/// own.
PreparedOp widenInput(RewriterBase &rewriter, LinalgOp op, int64_t operand);

llvm::Error checkTransposeInput(LinalgOp op, int64_t operand);

/// Has `op` read a transposed copy of an input, whose last dimension is that of
/// the longest reduction, unless it is already.
PreparedOp transposeInput(RewriterBase &rewriter, LinalgOp op, int64_t operand);

llvm::Error checkSplitSum(LinalgOp op, int64_t parts);

/// Has a contraction compute `parts` sums side by side, in a new first loop.
/// The op that adds them up counts as its producer.
PreparedOp splitSum(RewriterBase &rewriter, LinalgOp op, int64_t parts);

llvm::Error checkGroupTerms(LinalgOp op, int64_t terms);

/// Has an integer contraction add `terms` terms in each iteration, from words
/// that hold as many factors.
PreparedOp groupTerms(RewriterBase &rewriter, LinalgOp op, int64_t terms);

} // namespace rota

#endif // ROTA_TRANSFORMS_STRUCTURED_OPERANDS_H
