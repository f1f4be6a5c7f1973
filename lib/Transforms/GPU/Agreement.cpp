//===- Agreement.cpp - What a loop's workers agree on ---------------------===//
//
// The search starts from the hope that only the induction variables differ
// between workers, and spreads the doubt until nothing changes. Two things can
// differ: a value, and the contents of a buffer. A buffer's contents differ
// once a worker writes it on its own account.
//
// Distinct buffers from outside the loop are taken not to overlap. If one
// worker wrote what all of them read, the loop would race as it stands.
//
//===----------------------------------------------------------------------===//

#include "Agreement.h"

#include "TeamBuffers.h"
#include "rota/Transforms/GPU/Team.h"

#include "mlir/Dialect/Bufferization/Transforms/BufferViewFlowAnalysis.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace rota;

namespace {
/// The buffers from outside an op that it touches.
struct Footprint {
  SetVector<Value> reads, writes;
  /// Whether it does more than that, or can tell which thread runs it.
  bool isPersonal = false;
};

class Analysis {
public:
  explicit Analysis(scf::ForallOp loop) : loop(loop), views(loop) {}

  Agreement run();

private:
  void findWantedBuffers(Block &block);
  void visit(Block &block, bool pathDiffers);
  void visitControlFlow(Operation *op, bool pathDiffers);
  void visitOther(Operation *op, bool pathDiffers);

  bool differs(Value value) const { return values.contains(value); }
  bool takesDifferingValue(Operation *op) const;
  bool canBeTile(Value buffer) const;
  Footprint getFootprint(Operation *op) const;

  scf::ForallOp loop;
  BufferViewFlowAnalysis views;
  /// The buffers that a peer loop depends on. No other is worth sharing.
  DenseSet<Value> wanted;
  /// What may differ between workers.
  DenseSet<Value> values, contents;
  Agreement agreement;
};
} // namespace

static Value stripViews(Value buffer) {
  while (auto view = buffer.getDefiningOp<ViewLikeOpInterface>())
    buffer = view.getViewSource();
  return buffer;
}

static bool leadsToPeerLoop(Operation *op) {
  return isa<scf::ForOp, scf::IfOp>(op) && holds(op, isPeerLoop);
}

Footprint Analysis::getFootprint(Operation *op) const {
  Footprint footprint;
  auto add = [&](SetVector<Value> &buffers, Value accessed) {
    for (Value alias : views.resolveReverse(accessed))
      if (Value buffer = stripViews(alias);
          !op->isAncestor(buffer.getParentBlock()->getParentOp()))
        buffers.insert(buffer);
  };
  op->walk([&](Operation *nested) {
    footprint.isPersonal |=
        isCollective(nested) || isa<gpu::GPUDialect>(nested->getDialect());
    SmallVector<MemoryEffects::EffectInstance> effects;
    if (auto described = dyn_cast<MemoryEffectOpInterface>(nested)) {
      described.getEffects(effects);
    } else if (!nested->hasTrait<OpTrait::HasRecursiveMemoryEffects>()) {
      footprint.isPersonal = true;
      for (Value operand : nested->getOperands())
        add(footprint.writes, operand);
    }
    for (const MemoryEffects::EffectInstance &effect : effects) {
      if (isa<MemoryEffects::Allocate>(effect.getEffect()))
        continue;
      if (!effect.getValue() ||
          (nested == op && isa<MemoryEffects::Free>(effect.getEffect())))
        footprint.isPersonal = true;
      else
        add(isa<MemoryEffects::Read>(effect.getEffect()) ? footprint.reads
                                                         : footprint.writes,
            effect.getValue());
    }
  });
  return footprint;
}

bool Analysis::takesDifferingValue(Operation *op) const {
  return holds(op, [&](Operation *nested) {
    return llvm::any_of(nested->getOperands(),
                        [&](Value operand) { return differs(operand); });
  });
}

/// A tile has the same bytes in each iteration of the loops around it, so it
/// must not be handed to the next one.
bool Analysis::canBeTile(Value buffer) const {
  auto allocation = buffer.getDefiningOp<memref::AllocOp>();
  if (!allocation || !loop->isAncestor(allocation) || !getMaxBytes(allocation))
    return false;
  return llvm::none_of(views.resolve(buffer), [&](Value alias) {
    return isa<BlockArgument>(alias) &&
           alias.getParentBlock()->getParentOp()->isAncestor(allocation);
  });
}

void Analysis::findWantedBuffers(Block &block) {
  for (Operation &op : llvm::reverse(block.without_terminator())) {
    if (leadsToPeerLoop(&op)) {
      for (Region &region : op.getRegions())
        for (Block &nested : region)
          findWantedBuffers(nested);
      continue;
    }
    Footprint footprint = getFootprint(&op);
    if (isPeerLoop(&op))
      wanted.insert_range(footprint.writes);
    if (llvm::any_of(footprint.writes,
                     [&](Value buffer) { return wanted.contains(buffer); }))
      wanted.insert_range(footprint.reads);
  }
}

void Analysis::visitOther(Operation *op, bool pathDiffers) {
  Footprint footprint = getFootprint(op);
  auto holdsTheSame = [&](Value buffer) { return !contents.contains(buffer); };
  auto isFilledTogether = [&](Value buffer) {
    return op->getNumResults() == 0 && wanted.contains(buffer) &&
           holdsTheSame(buffer) && canBeTile(buffer);
  };
  if (pathDiffers || footprint.isPersonal || takesDifferingValue(op) ||
      !llvm::all_of(footprint.reads, holdsTheSame) ||
      !llvm::all_of(footprint.writes, isFilledTogether)) {
    values.insert_range(op->getResults());
    contents.insert_range(footprint.writes);
  } else if (footprint.writes.empty()) {
    agreement.computations.insert(op);
  } else {
    agreement.writers.push_back(op);
    for (Value buffer : footprint.writes)
      agreement.tiles.insert(buffer.getDefiningOp());
  }
}

void Analysis::visitControlFlow(Operation *op, bool pathDiffers) {
  auto serial = dyn_cast<scf::ForOp>(op);
  pathDiffers |= llvm::any_of(
      op->getOperands().take_front(serial ? serial.getNumControlOperands() : 1),
      [&](Value operand) { return differs(operand); });
  if (pathDiffers)
    values.insert_range(op->getResults());
  else
    agreement.controlFlow.push_back(op);

  auto flow = [&](ValueRange from, ValueRange to) {
    for (auto [source, target] : llvm::zip_equal(from, to))
      if (differs(source))
        values.insert(target);
  };
  if (serial) {
    flow(serial.getInitArgs(), serial.getResults());
    flow(serial.getResults(), serial.getRegionIterArgs());
  }
  for (Region &region : op->getRegions())
    for (Block &block : region) {
      visit(block, pathDiffers);
      flow(block.getTerminator()->getOperands(), op->getResults());
    }
}

void Analysis::visit(Block &block, bool pathDiffers) {
  for (Operation &op : block.without_terminator()) {
    if (leadsToPeerLoop(&op))
      visitControlFlow(&op, pathDiffers);
    else
      visitOther(&op, pathDiffers);
  }
}

Agreement Analysis::run() {
  findWantedBuffers(*loop.getBody());
  values.insert_range(loop.getInductionVars());
  for (size_t doubts = 0; doubts != values.size() + contents.size();) {
    doubts = values.size() + contents.size();
    agreement = {};
    visit(*loop.getBody(), /*pathDiffers=*/false);
  }
  for (Operation *tile : agreement.tiles)
    agreement.tileAliases.insert_range(views.resolve(tile->getResult(0)));
  return std::move(agreement);
}

Agreement rota::findAgreement(scf::ForallOp loop) {
  return holds(loop, isPeerLoop) ? Analysis(loop).run() : Agreement();
}
