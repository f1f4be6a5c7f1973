//===- Kernel.cpp - Cutting out and inlining kernels ----------------------===//
//
// A kernel takes its root's place. Producers are copied down into it and
// consumers moved up into it. Both are free of side effects, so nothing between
// them and the root can tell.
//
//===----------------------------------------------------------------------===//

#include "rota/Transforms/Kernel/Kernel.h"

#include "rota/Transforms/UsedValues.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/SetVector.h"

using namespace rota;

namespace {
/// Finds the ops of a kernel, each after those whose results it uses.
class Members {
public:
  Members(Operation *root, const DenseSet<Operation *> &candidates,
          bool takesConsumers)
      : root(root), candidates(candidates) {
    add(root);
    moved.insert(root);
    for (size_t i = 0; takesConsumers && i < moved.size(); ++i)
      for (Operation *user : moved[i]->getUsers())
        if (isCandidate(user) && !moved.contains(user) && canMoveUp(user)) {
          // An earlier consumer may have brought it in as a producer.
          add(user);
          moved.insert(user);
        }
  }

  SetVector<Operation *> ops;
  /// The root and its consumers, whose results the kernel yields.
  SetVector<Operation *> moved;
  SetVector<Value> inputs;

private:
  bool isCandidate(Operation *op) const {
    return candidates.contains(op) && op->getBlock() == root->getBlock() &&
           isMemoryEffectFree(op) && !op->hasTrait<OpTrait::IsTerminator>();
  }

  /// Schedules see more when constants and destinations are inside.
  bool isCopiedIn(Operation *producer) const {
    if (auto dim = dyn_cast<tensor::DimOp>(producer))
      return inputs.contains(dim.getSource()) || isCandidate(dim);
    return producer->hasTrait<OpTrait::ConstantLike>() ||
           isa<tensor::EmptyOp>(producer) || isCandidate(producer);
  }

  /// Whether all that `op` uses is there at the root, or can be copied in.
  bool canMoveUp(Operation *op) const {
    return llvm::all_of(getUsedValues(op), [&](Value value) {
      Operation *producer = value.getDefiningOp();
      if (!producer || ops.contains(producer) ||
          producer->getBlock() != root->getBlock() ||
          producer->isBeforeInBlock(root))
        return true;
      return isCopiedIn(producer) && canMoveUp(producer);
    });
  }

  void add(Operation *op) {
    for (Value value : getUsedValues(op)) {
      Operation *producer = value.getDefiningOp();
      if (producer && ops.contains(producer))
        continue;
      if (producer && isCopiedIn(producer))
        add(producer);
      else
        inputs.insert(value);
    }
    ops.insert(op);
  }

  Operation *root;
  const DenseSet<Operation *> &candidates;
};
} // namespace

llvm::Error rota::checkKernelRoot(Operation *root) {
  if (isa<KernelOp>(root) || root->getParentOfType<KernelOp>())
    return refuse(root->getLoc(), "the root is already part of a kernel",
                  "inline that kernel first");
  if (!root->getBlock() || root->hasTrait<OpTrait::IsTerminator>() ||
      isa<SymbolOpInterface>(root))
    return refuse(root->getLoc(),
                  "a '" + root->getName().getStringRef() +
                      "' cannot leave its block",
                  "a root is an op that computes, such as a linalg op");
  return llvm::Error::success();
}

KernelOp rota::cutKernel(RewriterBase &rewriter, Operation *root,
                         DenseSet<Operation *> &candidates,
                         bool takesConsumers) {
  Members members(root, candidates, takesConsumers);
  auto isInside = [&](Operation *user) {
    return members.moved.contains(
        root->getBlock()->findAncestorOpInBlock(*user));
  };
  SmallVector<Value> outputs;
  for (Operation *op : members.moved)
    for (Value result : op->getResults())
      if (!llvm::all_of(result.getUsers(), isInside))
        outputs.push_back(result);

  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(root);
  auto kernel =
      KernelOp::create(rewriter, root->getLoc(), ValueRange(outputs).getTypes(),
                       members.inputs.getArrayRef());
  Block *body = rewriter.createBlock(&kernel.getBodyRegion());
  IRMapping mapping;
  for (Value input : members.inputs)
    mapping.map(input, body->addArgument(input.getType(), input.getLoc()));
  for (Operation *op : members.ops)
    rewriter.clone(*op, mapping);
  mapping.lookup(root)->setAttr(RotaDialect::kRootAttrName,
                                rewriter.getUnitAttr());
  YieldOp::create(rewriter, root->getLoc(),
                  llvm::map_to_vector(outputs, [&](Value output) {
                    return mapping.lookup(output);
                  }));

  rewriter.replaceAllUsesWith(outputs, kernel.getResults());
  for (Operation *op : llvm::reverse(members.ops))
    if (op->use_empty()) {
      candidates.erase(op);
      rewriter.eraseOp(op);
    }
  return kernel;
}

void rota::inlineKernel(RewriterBase &rewriter, KernelOp kernel) {
  kernel.walk([](Operation *op) {
    op->removeDiscardableAttr(RotaDialect::kRootAttrName);
  });
  Operation *yield = kernel.getBody()->getTerminator();
  rewriter.inlineBlockBefore(kernel.getBody(), kernel, kernel.getInputs());
  rewriter.replaceOp(kernel, yield->getOperands());
  rewriter.eraseOp(yield);
}
