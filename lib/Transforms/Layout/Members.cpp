//===- Members.cpp - The ops that make up a relayout ----------------------===//
//
// A producer joins a relayout unless that would repeat work. So all its users
// must have joined. An elementwise op must also be needed at only one index for
// each index of the root: its users share a *frame*. A frame passes unchanged
// through identity maps, and every other use starts a new one.
//
//===----------------------------------------------------------------------===//

#include "Members.h"

#include "Chains.h"
#include "MapRegions.h"
#include "rota/Dialect/RelayoutOps.h"
#include "rota/Transforms/Indices/Traps.h"
#include "rota/Transforms/Layout/Relayouts.h"
#include "rota/Transforms/Refusal.h"
#include "rota/Transforms/UsedValues.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

#include <set>

using namespace rota;

/// Padding and broadcasts compute an element more than once, up to this often.
static constexpr double kMaxRepeats = 4;

bool rota::isElementwise(Operation *op) {
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  if (!structured || !structured.hasPureTensorSemantics() ||
      op->getNumResults() != 1 || structured.getNumReductionLoops() != 0)
    return false;
  SmallVector<AffineMap> maps = structured.getIndexingMapsArray();
  auto isPlain = [](Type type) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    return (!tensor || !tensor.getEncoding()) &&
           (tensor ? tensor.getElementType() : type).isIntOrIndexOrFloat();
  };
  return maps.back().isPermutation() &&
         llvm::all_of(op->getOperandTypes(), isPlain) &&
         llvm::all_of(maps,
                      [](AffineMap map) {
                        return map.isProjectedPermutation(
                            /*allowZeroInResults=*/true);
                      }) &&
         llvm::all_of(
             structured.getBlock()->without_terminator(),
             [](Operation &nested) {
               return isPure(&nested) && !mayTrap(&nested) &&
                      nested.getNumResults() != 0 &&
                      llvm::all_of(nested.getResultTypes(),
                                   [](Type type) {
                                     return type.isIntOrIndexOrFloat();
                                   }) &&
                      (OpTrait::hasElementwiseMappableTraits(&nested) ||
                       nested.hasTrait<OpTrait::ConstantLike>());
             });
}

bool rota::canBeRoot(Operation *op) {
  return hasReadableMap(op) || isElementwise(op);
}

llvm::Error rota::checkRelayout(Operation *root) {
  if (canBeRoot(root))
    return llvm::Error::success();
  if (isa<GatherOp, ScatterOp>(root))
    return refuse(root->getLoc(), "an op in the index map may trap",
                  "compute indices with 'arith' or 'affine' ops");
  return refuse(root->getLoc(),
                "a '" + root->getName().getStringRef() +
                    "' is no root of a relayout",
                "a root is a gather, a scatter, or an elementwise linalg op on "
                "tensors whose body never traps and has no 'linalg.index'");
}

/// Whether the op of `use` leaves some of that operand in its result.
static bool keepsElements(OpOperand &use) {
  Operation *user = use.getOwner();
  return isa<GatherOp, ScatterOp>(user) &&
         &use == &user->getOpOperands().back() &&
         (isa<ScatterOp>(user) ||
          llvm::is_contained(getChooseOp(user).getTargets(), Choice::kSkip));
}

/// Whether `use` only gives its op a shape.
static bool isIgnored(OpOperand &use) {
  auto user = dyn_cast<DestinationStyleOpInterface>(use.getOwner());
  auto structured = dyn_cast<linalg::LinalgOp>(use.getOwner());
  return user && user.isDpsInit(&use) && !keepsElements(use) &&
         !(structured && structured.payloadUsesValueFromOperand(&use));
}

namespace {
class MemberFinder {
public:
  MemberFinder(IndexAlgebra &algebra, Operation *root)
      : algebra(algebra), root(root) {
    join(root, Frame{root});
    while (!producers.empty()) {
      Operation *op = *producers.begin();
      producers.erase(producers.begin());
      consider(op);
    }
  }

  SetVector<Operation *> members;

private:
  /// Named by where it starts. Null stands for several.
  using Frame = llvm::PointerUnion<Operation *, OpOperand *>;

  struct IsLater {
    bool operator()(Operation *a, Operation *b) const {
      return a != b && b->isBeforeInBlock(a);
    }
  };

  void join(Operation *op, std::optional<Frame> frame) {
    members.insert(op);
    if (frame)
      frames[op] = *frame;
    for (OpOperand &use : op->getOpOperands()) {
      Operation *producer = use.get().getDefiningOp();
      if (producer && producer->getBlock() == root->getBlock() &&
          isa<TensorType>(use.get().getType()) && !isIgnored(use) &&
          !keepsElements(use))
        producers.insert(producer);
    }
  }

  /// Nothing if some use of `op` stays outside.
  std::optional<Frame> findFrame(Operation *op) const {
    std::optional<Frame> shared;
    for (OpOperand *use : Chains::getElementUses(op)) {
      auto found = frames.find(use->getOwner());
      if (found == frames.end() || keepsElements(*use))
        return std::nullopt;
      if (isIgnored(*use))
        continue;
      auto user = dyn_cast<linalg::LinalgOp>(use->getOwner());
      bool passes = user && user.getMatchingIndexingMap(use) ==
                                user.getIndexingMapsArray().back();
      Frame frame = passes || !found->second ? found->second : use;
      shared = shared.value_or(frame) == frame ? frame : nullptr;
    }
    return shared;
  }

  double countElements(Value shaped) {
    return algebra.estimate(algebra.multiply(algebra.readSizes(shaped)));
  }

  /// Whether `op` reads the same at the root as where it stands. A tensor may
  /// show a buffer that is written on the way, or by the root.
  bool canDelay(Operation *op) const {
    return llvm::none_of(op->getOperands(), [&](Value operand) {
      Value buffer = getViewedBuffer(operand);
      return buffer && (buffer == root->getOperands().back() ||
                        mayWriteBetween(op, root));
    });
  }

  /// A chain that was cut for its length stays so.
  static bool canCompose(GatherOp op) {
    return hasReadableMap(op) &&
           llvm::none_of(op->getUsers(), [&](Operation *user) {
             return isa<GatherOp>(user) &&
                    getWeight(op) + getWeight(user) > kLongestInvolvedChain;
           });
  }

  void consider(Operation *op) {
    std::optional<Frame> frame = findFrame(op);
    std::optional<Move> move = describeMove(algebra, op);
    if (move && move->sources.empty())
      return join(op, frame);
    // Once the root scatters into a buffer, the views around it are meant to
    // stay.
    if (isTensorView(op)) {
      if (move && canDelay(op) &&
          !(isa<ScatterOp>(root) && root->getNumResults() == 0))
        join(op, frame);
      return;
    }
    if (!frame || isa<tensor::InsertSliceOp>(op) || !canDelay(op))
      return;
    auto gather = dyn_cast<GatherOp>(op);
    if (move || (gather && canCompose(gather)))
      return join(op, frame);
    Value domain =
        isa<ScatterOp>(root) ? root->getOperand(0) : root->getOperands().back();
    if (*frame && isElementwise(op) &&
        countElements(domain) <= kMaxRepeats * countElements(op->getResult(0)))
      join(op, frame);
  }

  IndexAlgebra &algebra;
  Operation *root;
  /// Of the members that nothing else uses.
  DenseMap<Operation *, Frame> frames;
  std::set<Operation *, IsLater> producers;
};
} // namespace

SetVector<Operation *> rota::findMembers(IndexAlgebra &algebra,
                                         Operation *root) {
  return MemberFinder(algebra, root).members;
}

llvm::Error rota::checkSeparate(ArrayRef<Operation *> roots) {
  DenseSet<Operation *> all(llvm::from_range, roots);
  for (Operation *root : roots) {
    IndexAlgebra algebra(root->getContext());
    for (Operation *member : findMembers(algebra, root))
      if (member != root && all.contains(member))
        return refuse(member->getLoc(),
                      "this root belongs to the relayout of another",
                      "take the roots from 'transform.rota.match_relayouts'");
  }
  return llvm::Error::success();
}

static bool movesElements(Operation *op) {
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  if (!structured)
    return !isa<tensor::CastOp>(op);
  AffineMap result = structured.getIndexingMapsArray().back();
  return llvm::any_of(structured.getIndexingMapsArray(), [&](AffineMap map) {
    return map.isPermutation() && map != result;
  });
}

/// Adds the ops in the block of `op` that compute its indices and sizes.
static void addIndexOps(Operation *op, SetVector<Operation *> &ops) {
  SmallVector<Operation *> open = {op};
  while (!open.empty()) {
    Operation *next = open.pop_back_val();
    for (Value value : getUsedValues(next)) {
      Operation *producer = value.getDefiningOp();
      if (!producer || producer->getBlock() != op->getBlock() ||
          producer->getNumRegions() != 0)
        continue;
      if (isa<tensor::EmptyOp>(producer) ||
          (!isa<tensor::DimOp>(next) && !isa<ShapedType>(value.getType()) &&
           isMemoryEffectFree(producer) && !isa<tensor::ExtractOp>(producer) &&
           ops.insert(producer)))
        open.push_back(producer);
    }
  }
}

MatchedRelayouts rota::matchRelayouts(Operation *scope) {
  SmallVector<Operation *> candidates;
  scope->walk([&](Operation *op) {
    auto kernel = op->getParentOfType<KernelOp>();
    if (canBeRoot(op) && !(kernel && scope->isProperAncestor(kernel)))
      candidates.push_back(op);
  });
  IndexAlgebra algebra(scope->getContext());
  MatchedRelayouts matched;
  DenseSet<Operation *> taken;
  for (Operation *root : llvm::reverse(candidates)) {
    if (taken.contains(root))
      continue;
    SetVector<Operation *> members = findMembers(algebra, root);
    taken.insert_range(members);
    if (llvm::none_of(members, movesElements))
      continue;
    matched.roots.push_back(root);
    matched.producers.insert_range(llvm::drop_begin(members));
    for (Operation *member : members)
      addIndexOps(member, matched.producers);
  }
  std::ranges::reverse(matched.roots);
  return matched;
}
