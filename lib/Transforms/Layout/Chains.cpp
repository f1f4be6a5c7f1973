//===- Chains.cpp - The relayout ops of a scope ---------------------------===//

#include "Chains.h"
#include "rota/Transforms/Layout/LoadedTensors.h"

#include "MapRegions.h"
#include "rota/Dialect/RelayoutOps.h"
#include "rota/Transforms/Indices/IndexBuilder.h"
#include "rota/Transforms/Indices/Traps.h"
#include "rota/Transforms/UsedValues.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Transforms/LoopInvariantCodeMotionUtils.h"

using namespace rota;

bool rota::isInParallelCode(Operation *op) {
  return op->getParentOfType<scf::ForallOp>() ||
         op->getParentOfType<gpu::LaunchOp>() ||
         op->getParentOfType<gpu::GPUFuncOp>();
}

bool rota::isInvolved(const Case &choice) {
  return choice.conditions.size() > 32 ||
         llvm::any_of(choice.index, [](const IndexExpr &digit) {
           return digit.getTerms().size() > 12;
         });
}

size_t rota::getWeight(Operation *op) {
  constexpr size_t kIndexOpsEach = 4;
  return 1 +
         (isa<GatherOp>(op)
              ? op->getRegion(0).front().getOperations().size() / kIndexOpsEach
              : 0);
}

Value rota::lookThroughKernel(Value tensor) {
  auto kernel = dyn_cast<KernelOp>(tensor.getParentBlock()->getParentOp());
  auto argument = dyn_cast<BlockArgument>(tensor);
  return argument && kernel ? kernel.getInputs()[argument.getArgNumber()]
                            : tensor;
}

Value rota::getViewedBuffer(Value shaped) {
  while (shaped.getDefiningOp() && isTensorView(shaped.getDefiningOp()))
    shaped = shaped.getDefiningOp()->getOperand(0);
  if (auto load = shaped.getDefiningOp<bufferization::ToTensorOp>())
    return load.getBuffer();
  return isa<MemRefType>(shaped.getType()) ? shaped : nullptr;
}

bool rota::stayUnchanged(ValueRange tensors, Operation *until) {
  return llvm::all_of(tensors, [&](Value tensor) {
    if (!isa<TensorType>(tensor.getType()) || !getViewedBuffer(tensor))
      return true;
    Operation *view = tensor.getDefiningOp();
    return view->getBlock() == until->getBlock() &&
           (until->isBeforeInBlock(view) || !mayWriteBetween(view, until));
  });
}

bool rota::isChosenDest(Value init) {
  init = lookThroughKernel(init);
  return isa<BlockArgument>(init)
             ? isa<LoopLikeOpInterface>(init.getParentBlock()->getParentOp())
             : isa<tensor::ExtractSliceOp, bufferization::ToTensorOp>(
                   init.getDefiningOp());
}

bool rota::mayWriteBetween(Operation *first, Operation *last) {
  return llvm::any_of(
      llvm::make_range(std::next(first->getIterator()), last->getIterator()),
      [](Operation &op) { return !wouldOpBeTriviallyDead(&op); });
}

void rota::eraseDeadOps(RewriterBase &rewriter, ArrayRef<Operation *> ops) {
  SetVector<Operation *> open(llvm::from_range, ops);
  while (!open.empty()) {
    Operation *op = open.pop_back_val();
    if (!isOpTriviallyDead(op))
      continue;
    SetVector<Value> used = getUsedValues(op);
    op->walk([&](Operation *nested) {
      if (open.contains(nested))
        open.remove(nested);
    });
    rewriter.eraseOp(op);
    for (Value value : used)
      if (Operation *producer = value.getDefiningOp())
        open.insert(producer);
  }
}

/// Moves out of `pad` what does not depend on the index.
static void hoistPaddingValue(RewriterBase &rewriter, tensor::PadOp pad) {
  moveLoopInvariantCode(
      &pad.getRegion(),
      [](Value value, Region *region) {
        return !region->isAncestor(value.getParentRegion());
      },
      [](Operation *op, Region *) { return isPure(op) && !mayTrap(op); },
      [&](Operation *op, Region *) { rewriter.moveOpBefore(op, pad); });
}

/// Whether `slice` is only where some op puts its result.
static bool isDestination(tensor::ExtractSliceOp slice) {
  return llvm::all_of(Chains::getElementUses(slice),
                      [](OpOperand *use) {
                        auto user = dyn_cast<DestinationStyleOpInterface>(
                            use->getOwner());
                        return user && user.isDpsInit(use);
                      }) &&
         isa<BlockArgument>(slice.getSource()) &&
         isa<LoopLikeOpInterface>(
             slice.getSource().getParentBlock()->getParentOp());
}

/// Whether `op` is half of the pair of slices by which a loop updates its tile
/// in place. A gather or a scatter would copy the tile instead.
static bool updatesInPlace(Operation *op) {
  auto insert = dyn_cast<tensor::InsertSliceOp>(op);
  if (!insert)
    return isa<tensor::ExtractSliceOp>(op) &&
           isDestination(cast<tensor::ExtractSliceOp>(op));
  Value tile = insert.getSource();
  while (auto producer = tile.getDefiningOp<DestinationStyleOpInterface>())
    tile = producer.getTiedOpOperand(cast<OpResult>(tile))->get();
  auto slice = tile.getDefiningOp<tensor::ExtractSliceOp>();
  return slice && slice.getSource() == insert.getDest() && isDestination(slice);
}

static bool isFoldableGather(Operation *op) {
  return isa<GatherOp>(op) && op->getNumResults() == 1 && hasReadableMap(op) &&
         llvm::none_of(op->getOperandTypes(), llvm::IsaPred<MemRefType>) &&
         (cast<GatherOp>(op).getDest().getDefiningOp<tensor::EmptyOp>() ||
          !llvm::is_contained(getChooseOp(op).getTargets(), Choice::kSkip));
}

Chains::Chains(RewriterBase &rewriter, Operation *scope,
               const CombineOptions &options)
    : algebra(scope->getContext()), rewriter(rewriter) {
  SmallVector<Operation *> candidates;
  scope->walk([&](Operation *op) {
    // A kernel in the scope gets its schedule from a rule.
    auto kernel = op->getParentOfType<KernelOp>();
    bool isScheduled =
        isInParallelCode(op) || (kernel && scope->isProperAncestor(kernel));
    if (op != scope && !(options.skipParallel && isScheduled))
      candidates.push_back(op);
  });
  Operation *function = scope->getParentOfType<FunctionOpInterface>();
  (function ? function : scope)->walk([&](bufferization::ToTensorOp) {
    hasLoads = true;
  });

  for (Operation *op : candidates) {
    if (auto pad = dyn_cast<tensor::PadOp>(op))
      hoistPaddingValue(rewriter, pad);
    if (isFoldableGather(op)) {
      ops.insert(op);
    } else if (std::optional<Move> move = describeMove(algebra, op);
               move && !updatesInPlace(op)) {
      if (!move->sources.empty())
        ops.insert(op);
      moves[op] = std::make_unique<Move>(std::move(*move));
    }
  }
}

const Move *Chains::getMove(Operation *op) const {
  auto found = moves.find(op);
  return found == moves.end() ? nullptr : found->second.get();
}

static bool readsConstantDim(Operation *op) {
  auto dim = dyn_cast<tensor::DimOp>(op);
  int64_t number = dim ? dim.getConstantIndex().value_or(-1) : -1;
  return number >= 0 && number < dim.getSource().getType().getRank();
}

SmallVector<OpOperand *> Chains::getElementUses(Operation *op) {
  SmallVector<OpOperand *> uses;
  for (OpOperand &use : op->getUses())
    if (!readsConstantDim(use.getOwner()))
      uses.push_back(&use);
  return uses;
}

bool Chains::isStore(OpOperand &use) {
  return isa<func::ReturnOp>(use.getOwner()) ||
         (use.getOperandNumber() == 0 &&
          isa<bufferization::MaterializeInDestinationOp,
              bufferization::ToBufferOp, tensor::ParallelInsertSliceOp>(
              use.getOwner()));
}

bool Chains::canDelay(Operation *op, Operation *user) const {
  // A loop would repeat the work, and a loaded buffer may be written meanwhile.
  if (op->getBlock() != user->getBlock())
    return isTensorView(op);
  return !hasLoads || !mayWriteBetween(op, user);
}

/// Whether `source` shows a loaded buffer, which may be written while `result`
/// is still needed.
static bool mayChangeUnder(Value source, Value result) {
  Operation *end = result.getDefiningOp();
  return getViewedBuffer(source) &&
         (!isa<FunctionOpInterface>(end->getParentOp()) ||
          llvm::any_of(llvm::make_range(end->getIterator(),
                                        end->getBlock()->back().getIterator()),
                       [&](Operation &later) {
                         return !wouldOpBeTriviallyDead(&later) &&
                                !(result.hasOneUse() &&
                                  llvm::is_contained(later.getOperands(),
                                                     result));
                       }));
}

bool Chains::isIdentity(const Cases &cases, ArrayRef<IndexExpr> coordinates,
                        Value source, Value result, bool keepsCount) {
  if (cases.size() != 1 || ArrayRef(cases.front().index) != coordinates ||
      failed(verifyCompatibleShape(source.getType(), result.getType())) ||
      mayChangeUnder(source, result))
    return false;
  unsigned unproven = 0;
  bool mayBeEmpty = false;
  for (auto [a, b] :
       llvm::zip_equal(algebra.readSizes(source), algebra.readSizes(result))) {
    unproven += a != b;
    mayBeEmpty |= a == b && !algebra.isAtMost(1, a);
  }
  return unproven == 0 || (unproven == 1 && keepsCount && !mayBeEmpty);
}

/// The op that is the only one to use the elements of `op`, if it is an
/// `OpType`.
template <typename OpType>
static OpType getOnlyStore(Operation *op) {
  SmallVector<OpOperand *> uses = Chains::getElementUses(op);
  return uses.size() == 1 && Chains::isStore(*uses[0])
             ? dyn_cast<OpType>(uses[0]->getOwner())
             : nullptr;
}

Value Chains::buildDest(Operation *end) {
  Value result = end->getResult(0);
  if (auto insert = getOnlyStore<tensor::ParallelInsertSliceOp>(end);
      insert && insert->getParentOp()->getBlock() == end->getBlock() &&
      canDelay(end, insert->getParentOp())) {
    rewriter.setInsertionPoint(insert->getParentOp());
    return tensor::ExtractSliceOp::create(
        rewriter, end->getLoc(), insert.getSourceType(), insert.getDest(),
        insert.getMixedOffsets(), insert.getMixedSizes(),
        insert.getMixedStrides());
  }
  if (auto store = getOnlyStore<bufferization::MaterializeInDestinationOp>(end);
      store && isa<MemRefType>(store.getDest().getType()) &&
      (store.getRestrict() || !hasLoads) &&
      store->getBlock() == end->getBlock() && canDelay(end, store)) {
    rewriter.setInsertionPoint(store);
    stores.push_back(store);
    return store.getDest();
  }
  return buildEmpty(rewriter, end->getLoc(), algebra, result.getType(),
                    algebra.readSizes(result));
}

void Chains::replace(Operation *op, Value tensor) {
  rewriter.setInsertionPoint(op);
  Value result = op->getResult(0);
  if (tensor.getType() != result.getType())
    tensor = tensor::CastOp::create(rewriter, op->getLoc(), result.getType(),
                                    tensor);
  rewriter.replaceUsesWithIf(result, tensor, [](OpOperand &use) {
    return !readsConstantDim(use.getOwner());
  });
}

void Chains::finish() {
  for (Operation *store : stores)
    rewriter.eraseOp(store);
  // An op is not kept for its sizes: they come from its operands.
  DenseSet<Operation *> dead;
  SmallVector<Operation *> sizes;
  for (Operation *op : llvm::reverse(ops)) {
    if (!llvm::all_of(getElementUses(op), [&](OpOperand *use) {
          return dead.contains(use->getOwner());
        }))
      continue;
    dead.insert(op);
    llvm::copy_if(op->getUsers(), std::back_inserter(sizes), readsConstantDim);
  }
  for (Operation *dim : sizes) {
    rewriter.setInsertionPoint(dim);
    IndexBuilder indices(algebra, rewriter, dim->getLoc());
    rewriter.replaceAllUsesWith(dim->getResult(0),
                                indices.build(algebra.read(dim->getResult(0))));
  }
  SmallVector<Operation *> unused(getOps());
  llvm::append_range(unused, sizes);
  eraseDeadOps(rewriter, unused);
}
