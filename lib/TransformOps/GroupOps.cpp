//===- GroupOps.cpp - Ops on groups of ops --------------------------------===//

#include "rota/TransformOps/GroupOps.h"

#include "Number.h"
#include "Rewriting.h"
#include "rota/Transforms/Kernel/Kernel.h"
#include "rota/Transforms/Structured/Group.h"
#include "rota/Transforms/Structured/TileGroup.h"
#include "rota/Transforms/Structured/Versions.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace rota;

#define GET_OP_CLASSES
#include "rota/TransformOps/GroupOps.cpp.inc"

/// Brings together the ops that can share `root`'s tiles. Returns them, and
/// their fills.
static DenseSet<Operation *>
gatherMembers(RewriterBase &rewriter, Operation *root,
              const DenseSet<Operation *> &candidates) {
  SmallVector<int64_t> sizes = getLoopSizes(root);
  AxisLoops loops;
  for (unsigned loop : llvm::seq(sizes.size()))
    if (sizes[loop] != 1 && !isReduction(root, loop))
      loops.push_back(loop);
  // With no axis, every neighbour would do.
  Group group = findGroup(root, loops, [&](Operation *op) {
    return candidates.contains(op) && !loops.empty();
  });
  gatherGroup(rewriter, group);
  DenseSet<Operation *> members;
  for (Operation *op : llvm::make_first_range(group)) {
    members.insert(op);
    for (Value operand : op->getOperands())
      if (auto fill = operand.getDefiningOp<linalg::FillOp>())
        members.insert(fill);
  }
  members.erase(root);
  return members;
}

namespace {
/// Forgets the ops that a cut erases, as new ops may take their addresses.
struct ForgetErased : RewriterBase::ForwardingListener {
  using ForwardingListener::ForwardingListener;

  void notifyOperationErased(Operation *op) override {
    roots.erase(op);
    candidates.erase(op);
    ForwardingListener::notifyOperationErased(op);
  }

  DenseSet<Operation *> roots, candidates;
};
} // namespace

DiagnosedSilenceableFailure CutGroupsOp::apply(TransformRewriter &rewriter,
                                               TransformResults &results,
                                               TransformState &state) {
  Operands operands(state);
  auto roots = llvm::to_vector(state.getPayloadOps(getRoots()));
  if (llvm::Error refusal = operands.checkEach(roots, [](Operation *root) {
        llvm::Error error = checkLoops(root, {});
        return error ? std::move(error) : checkKernelRoot(root);
      }))
    return reportRefusal(*this, results, "cut a kernel", std::move(refusal));

  ForgetErased live(rewriter.getListener());
  live.roots.insert_range(roots);
  live.candidates.insert_range(state.getPayloadOps(getAbsorbing()));
  IRRewriter cutter(getContext(), &live);
  SmallVector<Operation *> kernels;
  for (Operation *root : roots) {
    if (!live.roots.contains(root))
      continue;
    DenseSet<Operation *> members =
        gatherMembers(cutter, root, live.candidates);
    for (Operation *member : members)
      forwardSizes(cutter, member);
    kernels.push_back(
        cutKernel(cutter, root, members, /*takesConsumers=*/true));
  }
  results.set(cast<OpResult>(getKernels()), kernels);
  return DiagnosedSilenceableFailure::success();
}

void CutGroupsOp::getEffects(Effects &effects) {
  transform::consumesHandle(getOperation()->getOpOperands(), effects);
  rewritesInPlace(*this, effects);
}

DiagnosedSilenceableFailure TileTogetherOp::apply(TransformRewriter &rewriter,
                                                  TransformResults &results,
                                                  TransformState &state) {
  Operands operands(state);
  Operation *op = operands.getOne(getTarget(), "one op");
  GroupRequest request{{}, {}, getParallel(), getAlone(), getKeepLoops()};
  for (auto [loop, size] : llvm::zip_equal(
           operands.getNumbers(getLoopNumbers(), getLoopParams()),
           getMixedValues(getSizes(), getDynamicSizes(), getContext()))) {
    if (loop == -1)
      continue;
    auto handle = dyn_cast<Value>(size);
    request.loops.push_back(loop);
    request.sizes.push_back(handle ? operands.getSize(handle) : size);
  }
  std::optional<uint64_t> number;
  if (getOperandNumber())
    number = operands.getNumber(*getOperandNumber(), getOperandParam());
  if (llvm::Error refusal = operands.plan([&]() -> llvm::Error {
        if (number >= op->getNumOperands())
          return refuse(op->getLoc(), "the op has no such operand");
        if (getOthers() && isStructured(op))
          request.addOtherLoops(op,
                                number ? &op->getOpOperand(*number) : nullptr);
        return checkTileGroup(op, request);
      }))
    return reportRefusal(*this, results, "tile", std::move(refusal));

  TiledGroup tiled = tileGroup(rewriter, op, request);
  results.set(cast<OpResult>(getTile()), {tiled.tile});
  results.set(cast<OpResult>(getLoops()), tiled.loops);
  return DiagnosedSilenceableFailure::success();
}

void TileTogetherOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

LogicalResult TileTogetherOp::verify() {
  if (getLoopNumbers().size() != getSizes().size())
    return emitOpError("needs one size for each loop");
  if (getOperandNumber() && !getOthers())
    return emitOpError("has `of` without `others`");
  return success(
      succeeded(verifyListOfOperandsOrIntegers(*this, "loop", getSizes().size(),
                                               getLoopNumbers(),
                                               getLoopParams())) &&
      succeeded(verifyListOfOperandsOrIntegers(*this, "size", getSizes().size(),
                                               getSizes(), getDynamicSizes())));
}

DiagnosedSilenceableFailure MakeVersionsOp::apply(TransformRewriter &rewriter,
                                                  TransformResults &results,
                                                  TransformState &state) {
  Operands operands(state);
  Operation *op = operands.getOne(getTarget(), "one linalg op");
  OpFoldResult condition = operands.getSize(getCondition());
  if (llvm::Error refusal =
          operands.plan([&] { return checkVersions(op, condition); }))
    return reportRefusal(*this, results, "make versions", std::move(refusal));
  results.set(cast<OpResult>(getIfTrue()),
              {makeVersions(rewriter, op, condition)});
  results.set(cast<OpResult>(getIfFalse()), {op});
  return DiagnosedSilenceableFailure::success();
}

void MakeVersionsOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

namespace {
struct GroupExtension : transform::TransformDialectExtension<GroupExtension> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(GroupExtension)

  void init() {
    declareGeneratedDialect<affine::AffineDialect>();
    declareGeneratedDialect<arith::ArithDialect>();
    declareGeneratedDialect<linalg::LinalgDialect>();
    declareGeneratedDialect<tensor::TensorDialect>();
    declareGeneratedDialect<scf::SCFDialect>();
    declareGeneratedDialect<RotaDialect>();
    registerTransformOps<
#define GET_OP_LIST
#include "rota/TransformOps/GroupOps.cpp.inc"
        >();
  }
};
} // namespace

void rota::registerGroupOps(DialectRegistry &registry) {
  registry.addExtensions<GroupExtension>();
}
