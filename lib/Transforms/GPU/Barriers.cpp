//===- Barriers.cpp - Barriers from dependences ---------------------------===//
//
// Each op is summarized by the accesses that it makes before its first barrier
// and after its last. A barrier goes between two neighbours whose facing
// accesses conflict, and at the top of a loop whose end conflicts with its
// start.
//
//===----------------------------------------------------------------------===//

#include "Barriers.h"

#include "mlir/Analysis/AliasAnalysis/LocalAliasAnalysis.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "llvm/ADT/MapVector.h"

using namespace rota;

namespace {
/// From a buffer to whether it is written. A null buffer is any buffer.
class Accesses {
public:
  void add(Value buffer, bool isWrite) {
    while (auto view =
               buffer ? buffer.getDefiningOp<ViewLikeOpInterface>() : nullptr)
      buffer = view.getViewSource();
    writes[buffer] |= isWrite;
  }

  void add(const Accesses &others) {
    for (auto [buffer, isWrite] : others.writes)
      writes[buffer] |= isWrite;
  }

  /// Forgets the buffers that each thread allocates for itself in `op`.
  void dropLocalTo(Operation *op) {
    writes.remove_if([&](const auto &entry) {
      Operation *source = entry.first ? entry.first.getDefiningOp() : nullptr;
      return isa_and_present<memref::AllocOp, memref::AllocaOp>(source) &&
             op->isProperAncestor(source);
    });
  }

  void keepOnly(const DenseSet<Value> &buffers) {
    writes.remove_if(
        [&](const auto &entry) { return !buffers.contains(entry.first); });
  }

  bool conflictsWith(const Accesses &others) const {
    LocalAliasAnalysis aliases;
    for (auto [a, writesA] : writes)
      for (auto [b, writesB] : others.writes)
        if ((writesA || writesB) && (!a || !b || !aliases.alias(a, b).isNo()))
          return true;
    return false;
  }

private:
  llvm::SmallMapVector<Value, bool, 4> writes;
};

struct Summary {
  Accesses first, last;
};

class BarrierInserter {
public:
  BarrierInserter(OpBuilder &builder, const Team &team,
                  const DenseSet<Value> *buffers = nullptr)
      : builder(builder), team(team), buffers(buffers) {}

  Summary visit(Block &block);

  void insertBefore(Operation *op) {
    builder.setInsertionPoint(op);
    team.createBarrier(builder, op->getLoc());
  }

private:
  Summary visit(Operation *op);

  OpBuilder &builder;
  const Team &team;
  /// The buffers that matter, or null if all do.
  const DenseSet<Value> *buffers;
};
} // namespace

static void addOwnAccesses(Operation *op, Accesses &accesses) {
  if (auto described = dyn_cast<MemoryEffectOpInterface>(op)) {
    SmallVector<MemoryEffects::EffectInstance> effects;
    described.getEffects(effects);
    for (const MemoryEffects::EffectInstance &effect : effects)
      if (isa<MemoryEffects::Read, MemoryEffects::Write>(effect.getEffect()) &&
          (effect.getValue() || !isa<cf::AssertOp, gpu::PrintfOp>(op)))
        accesses.add(effect.getValue(),
                     isa<MemoryEffects::Write>(effect.getEffect()));
  } else if (isCollective(op)) {
    for (Value operand : op->getOperands())
      if (isa<MemRefType>(operand.getType()))
        accesses.add(operand, /*isWrite=*/true);
  } else if (!op->hasTrait<OpTrait::HasRecursiveMemoryEffects>()) {
    accesses.add(nullptr, /*isWrite=*/true);
  }
}

Summary BarrierInserter::visit(Operation *op) {
  Summary summary;
  if (getWorker(op) || !holdsMappedLoop(op)) {
    op->walk([&](Operation *nested) { addOwnAccesses(nested, summary.first); });
    summary.first.dropLocalTo(op);
    if (buffers)
      summary.first.keepOnly(*buffers);
    summary.last = summary.first;
    return summary;
  }

  for (Region &region : op->getRegions())
    for (Block &block : region) {
      Summary nested = visit(block);
      summary.first.add(nested.first);
      summary.last.add(nested.last);
    }
  if (isa<LoopLikeOpInterface>(op) &&
      summary.last.conflictsWith(summary.first)) {
    for (Region &region : op->getRegions())
      insertBefore(&region.front().front());
    summary.first = {};
  }
  return summary;
}

/// A nested barrier may be skipped with its loop or branch, so only one in
/// `block` itself ends the accesses before it.
Summary BarrierInserter::visit(Block &block) {
  Summary summary;
  bool hasPassedBarrier = false;
  for (Operation &op : block) {
    bool isBarrier = isa<gpu::BarrierOp>(op) && team.kind == Worker::Block;
    Summary next = visit(&op);
    if (!isBarrier && summary.last.conflictsWith(next.first)) {
      insertBefore(&op);
      isBarrier = true;
    }
    if (isBarrier) {
      summary.last = {};
      hasPassedBarrier = true;
    }
    if (!hasPassedBarrier)
      summary.first.add(next.first);
    summary.last.add(next.last);
  }
  return summary;
}

void rota::insertBarriers(OpBuilder &builder, Block *body, const Team &team) {
  OpBuilder::InsertionGuard guard(builder);
  BarrierInserter(builder, team).visit(*body);
}

void rota::insertBarriersFor(OpBuilder &builder, Block *body, const Team &team,
                             const DenseSet<Value> &buffers, bool repeats) {
  OpBuilder::InsertionGuard guard(builder);
  BarrierInserter inserter(builder, team, &buffers);
  Summary summary = inserter.visit(*body);
  if (repeats && summary.last.conflictsWith(summary.first))
    inserter.insertBefore(&body->front());
}
