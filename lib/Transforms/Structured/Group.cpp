//===- Group.cpp - Ops that share their tiles -----------------------------===//

#include "rota/Transforms/Structured/Group.h"

#include "rota/Transforms/Layout/LoadedTensors.h"
#include "rota/Transforms/UsedValues.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

#include <numeric>

using namespace rota;

/// Whether the corners of a tile give the first and the last index.
static bool onlyGrows(AffineExpr index) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(index);
  if (!binary)
    return true;
  if (binary.getKind() == AffineExprKind::Add)
    return onlyGrows(binary.getLHS()) && onlyGrows(binary.getRHS());
  auto factor = dyn_cast<AffineConstantExpr>(binary.getRHS());
  return binary.getKind() == AffineExprKind::Mul && factor &&
         factor.getValue() > 0 && onlyGrows(binary.getLHS());
}

/// Whether `index` picks a panel, or a place in one.
static bool isPanelIndex(AffineExpr index) {
  auto binary = dyn_cast<AffineBinaryOpExpr>(index);
  return binary && isa<AffineDimExpr>(binary.getLHS()) &&
         isa<AffineConstantExpr>(binary.getRHS()) &&
         llvm::is_contained({AffineExprKind::FloorDiv, AffineExprKind::Mod},
                            index.getKind());
}

bool rota::canSlice(Operation *op, ArrayRef<unsigned> loops) {
  for (OpOperand &operand : op->getOpOperands()) {
    AffineMap map = getIndexingMap(operand);
    for (AffineExpr index : map.getResults())
      for (unsigned loop : loops)
        if (index.isFunctionOfDim(loop) &&
            (cast<DestinationStyleOpInterface>(op).isDpsInit(&operand)
                 ? !findDimension(map, loop)
                 : !onlyGrows(index) && !isPanelIndex(index)))
          return false;
  }
  return true;
}

/// Carries the axes from one op to another, through a tensor that the first
/// indexes by `from` and the second by `to`.
static std::optional<AxisLoops> carryAxes(ArrayRef<unsigned> loops,
                                          AffineMap from, AffineMap to) {
  AxisLoops carried;
  for (unsigned loop : loops) {
    std::optional<unsigned> dimension = findDimension(from, loop);
    auto other =
        dimension ? dyn_cast<AffineDimExpr>(to.getResult(*dimension)) : nullptr;
    if (!other || !findDimension(to, other.getPosition()))
      return std::nullopt;
    carried.push_back(other.getPosition());
  }
  return carried;
}

namespace {
class GroupFinder {
public:
  GroupFinder(Operation *anchor, ArrayRef<unsigned> loops,
              function_ref<bool(Operation *)> mayJoin)
      : mayJoin(mayJoin) {
    members[anchor].assign(loops.begin(), loops.end());
  }

  void addConsumer(Operation *op);
  void addProducer(Operation *op);

  DenseMap<Operation *, AxisLoops> members;
  /// Ops outside the group that must wait for all of its tiles.
  DenseSet<Operation *> waiting;

private:
  /// `offers` has the loops that each link to a member asks for.
  bool tryToAdd(Operation *op, ArrayRef<std::optional<AxisLoops>> offers);

  function_ref<bool(Operation *)> mayJoin;
};
} // namespace

bool GroupFinder::tryToAdd(Operation *op,
                           ArrayRef<std::optional<AxisLoops>> offers) {
  if (offers.empty() || !offers.front() || !llvm::all_equal(offers) ||
      isa<linalg::FillOp>(op) || !mayJoin(op))
    return false;
  const AxisLoops &loops = *offers.front();
  if (!canSlice(op, loops) || llvm::any_of(loops, [&](unsigned loop) {
        return isReduction(op, loop) ||
               !llvm::all_of(op->getResults(), [&](OpResult result) {
                 return getIndexingMap(result).isFunctionOfDim(loop);
               });
      }))
    return false;
  members[op] = loops;
  return true;
}

void GroupFinder::addConsumer(Operation *op) {
  auto comesFrom = [](const auto &ops) {
    return [&](Value value) { return ops.contains(value.getDefiningOp()); };
  };
  SetVector<Value> used = getUsedValues(op);
  bool waits = llvm::any_of(used, comesFrom(waiting));
  if (!waits &&
      (isa<tensor::DimOp>(op) || llvm::none_of(used, comesFrom(members))))
    return;

  SmallVector<std::optional<AxisLoops>> offers;
  SetVector<Value> captured;
  getUsedValuesDefinedAbove(op->getRegions(), captured);
  if (!waits && isStructured(op) && llvm::none_of(captured, comesFrom(members)))
    for (OpOperand &operand : op->getOpOperands())
      if (auto producer = members.find(operand.get().getDefiningOp());
          producer != members.end())
        offers.push_back(carryAxes(
            producer->second, getIndexingMap(cast<OpResult>(operand.get())),
            getIndexingMap(operand)));
  if (!tryToAdd(op, offers))
    waiting.insert(op);
}

void GroupFinder::addProducer(Operation *op) {
  if (members.contains(op) || !isStructured(op))
    return;
  SmallVector<std::optional<AxisLoops>> offers;
  for (OpResult result : op->getResults())
    for (OpOperand *read : getReads(result)) {
      auto reader = members.find(read->getOwner());
      if (reader == members.end())
        return;
      offers.push_back(carryAxes(reader->second, getIndexingMap(*read),
                                 getIndexingMap(result)));
    }
  tryToAdd(op, offers);
}

/// Whether the members may move below `op`, or take it along.
static bool canPass(Operation *op, const GroupFinder &finder) {
  if (auto assertion = dyn_cast<cf::AssertOp>(op))
    return !finder.waiting.contains(assertion.getArg().getDefiningOp());
  return isMemoryEffectFree(op);
}

Group rota::findGroup(Operation *anchor, ArrayRef<unsigned> loops,
                      function_ref<bool(Operation *)> mayJoin) {
  GroupFinder finder(anchor, loops, mayJoin);
  // The ops still to be seen, so that neither scan crosses the whole block.
  DenseSet<Operation *> pending = {anchor};
  auto expect = [&](Operation *op) {
    if (op && op->getBlock() == anchor->getBlock())
      pending.insert(op);
  };

  // The group will run at its last member, so the anchor's other readers must
  // be free to move there.
  Operation *last = anchor;
  for (Operation *op = anchor; op && !pending.empty() && canPass(op, finder);
       op = op->getNextNode()) {
    pending.erase(op);
    finder.addConsumer(op);
    if (finder.members.contains(op)) {
      last = op;
      llvm::for_each(op->getUsers(), expect);
    }
  }

  pending.clear();
  pending.insert_range(llvm::make_first_range(finder.members));
  SmallVector<Operation *> members;
  for (Operation *op = last; !pending.empty(); op = op->getPrevNode()) {
    if (!pending.erase(op))
      continue;
    if (stayUnchanged(op->getOperands(), last))
      finder.addProducer(op);
    if (!finder.members.contains(op))
      continue;
    members.push_back(op);
    for (Value operand : op->getOperands())
      expect(operand.getDefiningOp());
  }
  Group group;
  for (Operation *op : llvm::reverse(members))
    group[op] = finder.members.at(op);
  return group;
}

int64_t rota::getAlignment(const Group &group, unsigned axis) {
  int64_t alignment = 1;
  for (const auto &[op, loops] : group)
    for (OpOperand &operand : op->getOpOperands()) {
      AffineMap map = getIndexingMap(operand);
      for (AffineExpr index : map.getResults())
        if (llvm::is_contained({AffineExprKind::FloorDiv, AffineExprKind::Mod},
                               index.getKind()) &&
            index.isFunctionOfDim(loops[axis]))
          alignment = std::lcm(
              alignment,
              cast<AffineConstantExpr>(cast<AffineBinaryOpExpr>(index).getRHS())
                  .getValue());
    }
  return alignment;
}

void rota::gatherGroup(RewriterBase &rewriter, const Group &group) {
  for (Operation *op : llvm::make_first_range(group))
    forwardSizes(rewriter, op);
  Operation *last = group.back().first, *place = last;
  DenseSet<Operation *> delayed;
  for (Operation &op : llvm::make_early_inc_range(llvm::make_range(
           group.front().first->getIterator(), last->getIterator())))
    if (!group.contains(&op) &&
        llvm::any_of(getUsedValues(&op), [&](Value value) {
          Operation *producer = value.getDefiningOp();
          return group.contains(producer) || delayed.contains(producer);
        })) {
      delayed.insert(&op);
      rewriter.moveOpAfter(&op, std::exchange(place, &op));
    }
  for (Operation *op : llvm::drop_end(llvm::make_first_range(group)))
    rewriter.moveOpBefore(op, last);
}
