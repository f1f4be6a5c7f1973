//===- Neighbors.cpp - The relayouts around a computation -----------------===//

#include "rota/Transforms/Layout/Neighbors.h"

#include "Chains.h"
#include "MapRegions.h"
#include "Members.h"
#include "rota/Dialect/GatherSlices.h"
#include "rota/Transforms/Layout/ScatterParts.h"
#include "rota/Transforms/UsedValues.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace rota;

/// The op in the block of `op` that alone sees its result's elements, or null.
static Operation *getOnlyUser(Operation *op) {
  SmallVector<OpOperand *> uses = Chains::getElementUses(op);
  if (uses.empty() || op->getNumResults() != 1)
    return nullptr;
  Operation *user = uses.front()->getOwner();
  bool isOnly = llvm::all_of(
      uses, [&](OpOperand *use) { return use->getOwner() == user; });
  return isOnly && user->getBlock() == op->getBlock() ? user : nullptr;
}

static std::optional<Move> findMove(IndexAlgebra &algebra, Operation *op) {
  return op ? describeMove(algebra, op) : std::nullopt;
}

/// The last of the elementwise ops that follow `op`, or `op` itself.
static Operation *skipElementwise(IndexAlgebra &algebra, Operation *op) {
  for (Operation *user = getOnlyUser(op);
       user && isElementwise(user) && !findMove(algebra, user);
       user = getOnlyUser(op))
    op = user;
  return op;
}

//===----------------------------------------------------------------------===//
// Before the chains are combined
//===----------------------------------------------------------------------===//

void rota::findChainStarts(DestinationStyleOpInterface op,
                           SetVector<Value> &starts) {
  IndexAlgebra algebra(op.getContext());
  SmallVector<Value> open = op->getOperands();
  DenseSet<Value> sources;
  while (!open.empty()) {
    Value tensor = open.pop_back_val();
    std::optional<Move> move = findMove(algebra, tensor.getDefiningOp());
    if (!move || move->sources.empty()) {
      if (sources.contains(tensor))
        starts.insert(tensor);
      continue;
    }
    for (const Move::Source &source : move->sources)
      if (sources.insert(cast<Value>(source.tensor)).second)
        open.push_back(cast<Value>(source.tensor));
  }
}

Value rota::findChainEnd(DestinationStyleOpInterface op) {
  IndexAlgebra algebra(op.getContext());
  Operation *start = skipElementwise(algebra, op), *end = start;
  while (Operation *user = getOnlyUser(end)) {
    std::optional<Move> move = findMove(algebra, user);
    if (!move && !isElementwise(user))
      break;
    if (!move || !move->canPush() ||
        cast<Value>(move->sources.front().tensor) != end->getResult(0))
      return nullptr;
    end = user;
  }
  return end == start ? nullptr : end->getResult(0);
}

//===----------------------------------------------------------------------===//
// After
//===----------------------------------------------------------------------===//

/// Whether `op` only computes an index, a size or a place to write.
static bool isAuxiliary(Operation *op) {
  return isa<tensor::EmptyOp, tensor::DimOp>(op) ||
         (isMemoryEffectFree(op) && op->getNumRegions() == 0 &&
          llvm::none_of(op->getOperandTypes(), llvm::IsaPred<ShapedType>) &&
          llvm::none_of(op->getResultTypes(), llvm::IsaPred<ShapedType>));
}

/// Adds to `ops` the auxiliary ops that they use. Returns whether all else that
/// they use is there by the time that `root` runs.
static bool addAuxiliaries(Operation *root, SetVector<Operation *> &ops) {
  for (size_t next = 0; next < ops.size(); ++next) {
    for (Value value : getUsedValues(ops[next])) {
      Operation *producer = value.getDefiningOp();
      if (!producer || producer == root || ops.contains(producer) ||
          producer->getBlock() != root->getBlock())
        continue;
      if (isAuxiliary(producer))
        ops.insert(producer);
      else if (!producer->isBeforeInBlock(root))
        return false;
    }
  }
  return true;
}

/// A gather with more to its relayout would lose that work's only schedule, and
/// one that others read is there anyway.
static bool canGatherForOp(IndexAlgebra &algebra, Operation *gather,
                           DestinationStyleOpInterface op) {
  return isSelfContainedGather(gather) && hasReadableMap(gather) &&
         getOnlyUser(gather) == op && !mayWriteBetween(gather, op) &&
         (!llvm::is_contained(op.getDpsInits(), gather->getResult(0)) ||
          Chains::getElementUses(gather).size() == 1) &&
         llvm::all_of(llvm::drop_begin(findMembers(algebra, gather)),
                      isTensorView);
}

/// The relayout that scatters the result of `op`, with its padding.
static SetVector<Operation *> findEpilogue(IndexAlgebra &algebra,
                                           Operation *op) {
  auto scatter =
      dyn_cast_if_present<ScatterOp>(getOnlyUser(skipElementwise(algebra, op)));
  if (!scatter || !isMemoryEffectFree(scatter) ||
      llvm::errorToBool(checkScattersByParts(scatter, op->getResult(0))))
    return {};
  SetVector<Operation *> ops = getRelayoutOps(scatter);
  // The op itself may be elementwise.
  if (ops.contains(op))
    return {};
  if (auto padding = scatter.getDest().getDefiningOp<GatherOp>();
      padding && getOnlyUser(padding) == scatter && hasReadableMap(padding) &&
      isMemoryEffectFree(padding) && op->isBeforeInBlock(padding))
    ops.insert(padding);

  // Left outside, a size query would keep its whole tensor.
  SmallVector<Operation *> producers(ops.getArrayRef());
  producers.push_back(op);
  for (Operation *producer : producers)
    for (Operation *user : producer->getUsers())
      if (isa<tensor::DimOp>(user) && user->getBlock() == op->getBlock())
        ops.insert(user);
  return addAuxiliaries(op, ops) ? ops : SetVector<Operation *>();
}

/// Adds to `ops` the fills that `root` or they use.
static void addFills(Operation *root, SetVector<Operation *> &ops) {
  SmallVector<Operation *> users(ops.getArrayRef());
  users.push_back(root);
  while (!users.empty())
    for (Value value : getUsedValues(users.pop_back_val()))
      if (auto fill = value.getDefiningOp<linalg::FillOp>();
          fill && ops.insert(fill))
        users.push_back(fill);
}

void rota::findNeighbors(DestinationStyleOpInterface op,
                         SetVector<Operation *> &ops) {
  IndexAlgebra algebra(op.getContext());
  SetVector<Operation *> neighbors;
  for (Value operand : op->getOperands())
    if (canGatherForOp(algebra, operand.getDefiningOp(), op))
      neighbors.insert(operand.getDefiningOp());
  addAuxiliaries(op, neighbors);
  neighbors.insert_range(findEpilogue(algebra, op));
  addFills(op, neighbors);
  ops.insert_range(neighbors);
}
