//===- PackOperand.h - A contiguous copy of tiles ---------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_CPU_PACKOPERAND_H
#define ROTA_TRANSFORMS_CPU_PACKOPERAND_H

#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace rota {

struct PackPlan {
  OpOperand *operand;
  /// The copy is made just before this loop.
  scf::ForOp before;
  /// The operand's dimensions, in the order that they take in the buffer.
  SmallVector<int64_t> layout;
  /// The loops that choose the tile, outermost first.
  SmallVector<scf::ForOp> loops;
};

struct PackedOperand {
  /// The op that reads the buffer. It replaces a named op whose maps are fixed.
  Operation *consumer;
  /// Copies or gathers one tile into the buffer.
  Operation *copy;
  SmallVector<Operation *> loops;
};

/// An empty `layout` keeps the order of the dimensions.
llvm::Expected<PackPlan> planPack(linalg::LinalgOp op, int64_t operandNumber,
                                  scf::ForOp before, ArrayRef<int64_t> layout);

PackedOperand packOperand(RewriterBase &rewriter, const PackPlan &plan);

/// Whether the first iteration of `plan.before` reads every tile that the
/// others do.
llvm::Error checkFirstIterationReadsAll(const PackPlan &plan);

/// Moves that iteration out of the loop, and has it copy each tile just before
/// it reads it. Returns the op in that iteration, and in the loop.
std::pair<Operation *, Operation *> packOnFirstUse(RewriterBase &rewriter,
                                                   const PackPlan &plan);

} // namespace rota

#endif // ROTA_TRANSFORMS_CPU_PACKOPERAND_H
