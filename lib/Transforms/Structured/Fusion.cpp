//===- Fusion.cpp - Elementwise fusion ------------------------------------===//

#include "rota/Dialect/RotaDialect.h"
#include "rota/Transforms/Layout/CombineLayouts.h"
#include "rota/Transforms/Layout/LoadedTensors.h"
#include "rota/Transforms/Structured/Normalize.h"
#include "rota/Transforms/Structured/Product.h"

#include "mlir/Dialect/Linalg/Transforms/Transforms.h"

using namespace rota;

/// Each operand takes a register for its address.
static constexpr unsigned kMaxFusedOperands = 16;

bool rota::isUnscheduled(Operation *op) {
  return !op->getParentOfType<KernelOp>() && !isInParallelCode(op);
}

/// The elementwise op that computes `input` from its own inputs alone, if its
/// body could take the place of a read.
static LinalgOp getInlinableProducer(OpOperand &input) {
  auto producer = input.get().getDefiningOp<LinalgOp>();
  if (!isPointwise(producer) || producer->getNumResults() != 1 ||
      !stayUnchanged(producer->getOperands(), input.getOwner()) ||
      producer.payloadUsesValueFromOperand(producer.getDpsInitOperand(0)))
    return nullptr;

  // Some other operand must still give the size of each loop.
  auto consumer = cast<LinalgOp>(input.getOwner());
  AffineMap toProducer =
      inversePermutation(getIndexingMap(producer->getResult(0)))
          .compose(getIndexingMap(input));
  SmallVector<AffineMap> maps = consumer.getIndexingMapsArray();
  maps.erase(maps.begin() + input.getOperandNumber());
  for (OpOperand *source : producer.getDpsInputOperands())
    maps.push_back(getIndexingMap(*source).compose(toProducer));
  return inversePermutation(concatAffineMaps(maps, consumer.getContext()))
             ? producer
             : nullptr;
}

/// Returns the op that replaces the owner of `input`.
static LinalgOp inlineProducer(RewriterBase &rewriter, OpOperand &input) {
  Operation *producer = input.get().getDefiningOp();
  unsigned number = input.getOperandNumber();
  linalg::GenericOp consumer =
      generalize(rewriter, cast<LinalgOp>(input.getOwner()));

  // Upstream would keep a result that has other uses, so it gets a copy.
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(consumer);
  linalg::GenericOp copy =
      generalize(rewriter, cast<LinalgOp>(rewriter.clone(*producer)));
  rewriter.modifyOpInPlace(
      consumer, [&] { consumer->setOperand(number, copy.getResult(0)); });
  FailureOr<linalg::ElementwiseOpFusionResult> fused =
      linalg::fuseElementwiseOps(rewriter, &consumer->getOpOperand(number));
  if (failed(fused))
    llvm::reportFatalInternalError("a checked producer did not fuse");
  fused->fusedOp->setDiscardableAttrs(consumer->getDiscardableAttrDictionary());
  rewriter.replaceOp(consumer, fused->fusedOp->getResults().take_back(
                                   consumer.getNumResults()));
  rewriter.eraseOp(copy);
  forwardSizes(rewriter, producer);
  if (producer->use_empty())
    rewriter.eraseOp(producer);
  return cast<LinalgOp>(fused->fusedOp);
}

/// Whether a move keeps the order of its input's dimensions.
static bool keepsOrder(LinalgOp move) {
  AffineMap toLoops = inversePermutation(getIndexingMap(move->getResult(0)));
  return llvm::all_of(move.getDpsInputOperands(), [&](OpOperand *input) {
    AffineMap map = getIndexingMap(*input).compose(toLoops);
    return map.isProjectedPermutation() &&
           llvm::is_sorted(llvm::map_to_vector(
               llvm::seq(map.getNumResults()),
               [&](unsigned index) { return map.getDimPosition(index); }));
  });
}

/// Such an op would hide an attention.
static bool roundsSoftmax(LinalgOp op) {
  return op.getNumDpsInputs() == 1 &&
         op->getOperand(0).getDefiningOp<linalg::SoftmaxOp>() &&
         op.getBlock()->getOperations().size() == 2 &&
         isa<arith::TruncFOp>(op.getBlock()->front());
}

/// Nothing but a broadcast is computed more often than before. Transposes are
/// left to the relayout scripts.
static bool isWorthInlining(OpOperand &input, LinalgOp producer) {
  Operation *consumer = input.getOwner();
  if (matchProduct(consumer))
    return roundsSoftmax(producer) && getReads(input.get()).size() == 1;
  if (onlyMoves(producer))
    return keepsOrder(producer);
  return getIndexingMap(input).isPermutation() &&
         producer->getBlock() == consumer->getBlock() &&
         producer->getNumOperands() + consumer->getNumOperands() <=
             kMaxFusedOperands &&
         getReads(input.get()).size() == 1;
}

namespace {
struct FuseElementwise : OpInterfaceRewritePattern<LinalgOp> {
  using OpInterfaceRewritePattern::OpInterfaceRewritePattern;

  LogicalResult matchAndRewrite(LinalgOp op,
                                PatternRewriter &rewriter) const override {
    if (!isStructured(op) || !isUnscheduled(op) || onlyMoves(op))
      return failure();
    for (OpOperand *input : op.getDpsInputOperands())
      if (LinalgOp producer = getInlinableProducer(*input);
          producer && isWorthInlining(*input, producer)) {
        inlineProducer(rewriter, *input);
        return success();
      }
    return failure();
  }
};
} // namespace

/// `sum + x / c` becomes `sum + x * (1 / c)`, which a reordered sum hides.
static LogicalResult multiplyTermByReciprocal(arith::DivFOp quotient,
                                              PatternRewriter &rewriter) {
  auto op = dyn_cast<LinalgOp>(quotient->getParentOp());
  APFloat divisor(0.0);
  if (!op || op.getNumReductionLoops() == 0 || !isUnscheduled(op) ||
      !quotient->hasOneUse() ||
      !matchPattern(quotient.getRhs(), m_ConstantFloat(&divisor)))
    return failure();
  auto sum = dyn_cast<arith::AddFOp>(*quotient->user_begin());
  APFloat reciprocal = APFloat::getOne(divisor.getSemantics()) / divisor;
  if (!sum || !reciprocal.isNormal() ||
      llvm::none_of(sum->getOperands(), [&](Value term) {
        return llvm::is_contained(op.getRegionOutputArgs(), term);
      }))
    return failure();
  Value factor =
      arith::ConstantOp::create(rewriter, quotient.getLoc(),
                                FloatAttr::get(quotient.getType(), reciprocal));
  rewriter.replaceOpWithNewOp<arith::MulFOp>(quotient, quotient.getLhs(),
                                             factor);
  return success();
}

void rota::populateFuseElementwisePatterns(RewritePatternSet &patterns) {
  patterns.add<FuseElementwise>(patterns.getContext());
  patterns.add(multiplyTermByReciprocal);
  linalg::populateElementwiseToLinalgConversionPatterns(patterns);
  linalg::populateEraseUnusedOperandsAndResultsPatterns(patterns);
}

LinalgOp rota::absorbMoves(RewriterBase &rewriter, LinalgOp op) {
  for (OpOperand *input : op.getDpsInputOperands())
    if (LinalgOp producer = getInlinableProducer(*input);
        producer && onlyMoves(producer) && producer.getNumDpsInputs() == 1 &&
        !isa<linalg::FillOp>(producer) &&
        getIndexingMap(producer->getOpOperand(0)).isProjectedPermutation())
      return absorbMoves(rewriter, inlineProducer(rewriter, *input));
  return op;
}
