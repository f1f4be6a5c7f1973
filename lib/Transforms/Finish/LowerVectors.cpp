//===- LowerVectors.cpp - Vector ops that convert to LLVM -----------------===//

#include "VectorAccesses.h"
#include "VectorContractions.h"
#include "VectorMasks.h"
#include "VectorRanks.h"
#include "rota/Transforms/Passes.h"

#include "mlir/Conversion/AffineToStandard/AffineToStandard.h"
#include "mlir/Conversion/VectorToSCF/VectorToSCF.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Dialect/Vector/Transforms/LoweringPatterns.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace rota {
#define GEN_PASS_DEF_LOWERVECTORSPASS
#include "rota/Transforms/Passes.h.inc"
} // namespace rota

using namespace rota;
using namespace mlir::vector;

/// Reduces a vector of few, long rows one row at a time. Column by column, its
/// code would grow with the number of elements.
static void reduceLongRows(Operation *root) {
  SmallVector<Operation *> reductions;
  root->walk([&](MultiDimReductionOp op) {
    VectorType type = op.getSourceVectorType();
    if (type.getRank() == 0 || !op.isReducedDim(type.getRank() - 1))
      return;
    int64_t length = type.getShape().back();
    if (length >= type.getNumElements() / length)
      reductions.push_back(op);
  });
  if (reductions.empty())
    return;
  RewritePatternSet patterns(root->getContext());
  populateVectorMultiReductionLoweringPatterns(
      patterns, VectorMultiReductionLowering::InnerReduction);
  (void)applyOpPatternsGreedily(
      reductions, std::move(patterns),
      GreedyRewriteConfig().setStrictness(
          GreedyRewriteStrictness::ExistingAndNewOps));
}

/// What may sit inside a `vector.mask` goes first: the patterns for accesses
/// do not all look for one.
static void populateComputePatterns(RewritePatternSet &patterns) {
  populateVectorMaskPatterns(patterns);
  populateVectorContractLoweringPatterns(patterns,
                                         VectorContractLowering::OuterProduct);
  populateVectorMultiReductionLoweringPatterns(
      patterns, VectorMultiReductionLowering::InnerParallel);
  populateVectorContractionPatterns(patterns);
  populateVectorScanLoweringPatterns(patterns);
  populateVectorRankPatterns(patterns);
  populateAffineToVectorConversionPatterns(patterns);
  populateTypeCastPatterns(patterns);
  MaskOp::getCanonicalizationPatterns(patterns, patterns.getContext());
}

/// The stock unrolling of a read takes a `vector.insert` that uses it for one
/// of its own making, and so drops it. It leaves an inserted slice alone.
static void hideFromUnrolling(InsertOp op) {
  auto isUnrolled = [](Value value) {
    return isa_and_present<TransferReadOp, LoadOp, MaskedLoadOp>(
               value.getDefiningOp()) &&
           cast<VectorType>(value.getType()).getRank() > 1;
  };
  if (op.hasDynamicPosition() || llvm::none_of(op->getOperands(), isUnrolled))
    return;
  IRRewriter rewriter(op);
  Value slice = op.getValueToStore();
  if (!isa<VectorType>(slice.getType()))
    slice = BroadcastOp::create(rewriter, op.getLoc(),
                                VectorType::get(1, slice.getType()), slice);
  SmallVector<int64_t> offsets(op.getStaticPosition());
  offsets.resize(op.getType().getRank(), 0);
  SmallVector<int64_t> strides(cast<VectorType>(slice.getType()).getRank(), 1);
  rewriter.replaceOpWithNewOp<InsertStridedSliceOp>(op, slice, op.getDest(),
                                                    offsets, strides);
}

static void populateAccessPatterns(RewritePatternSet &patterns) {
  populateVectorAccessPatterns(patterns);
  populateVectorTransferPermutationMapLoweringPatterns(patterns,
                                                       /*benefit=*/2);
  // Unrolled, a transfer stays in registers. As a loop it goes through memory.
  populateVectorToSCFConversionPatterns(
      patterns, VectorTransferToSCFOptions().enableFullUnroll());
}

/// Once its length is clamped, a mask is one 32-bit comparison. Stock compares
/// 64-bit lanes and then packs them, in a dozen instructions.
static void compareNarrowLanes(CreateMaskOp op) {
  VectorType type = op.getType();
  if (type.getRank() != 1 || type.isScalable())
    return;
  IRRewriter rewriter(op);
  ImplicitLocOpBuilder b(op.getLoc(), rewriter);
  int64_t lanes = type.getNumElements();
  Value length = arith::MinSIOp::create(
      b, op.getOperand(0), arith::ConstantIndexOp::create(b, lanes));
  length =
      arith::MaxSIOp::create(b, length, arith::ConstantIndexOp::create(b, 0));
  length = arith::IndexCastOp::create(b, b.getI32Type(), length);
  Value positions = arith::ConstantOp::create(
      b, b.getI32VectorAttr(llvm::to_vector(llvm::seq<int32_t>(lanes))));
  rewriter.replaceOpWithNewOp<arith::CmpIOp>(
      op, arith::CmpIPredicate::slt, positions,
      BroadcastOp::create(b, positions.getType(), length));
}

namespace {
struct LowerVectors : rota::impl::LowerVectorsPassBase<LowerVectors> {
  void runOnOperation() override {
    reduceLongRows(getOperation());
    apply(populateComputePatterns);
    getOperation()->walk(hideFromUnrolling);
    apply(populateAccessPatterns);
    getOperation()->walk(compareNarrowLanes);
  }

  void apply(function_ref<void(RewritePatternSet &)> populate) {
    RewritePatternSet patterns(&getContext());
    populate(patterns);
    // An op that is left over gets its error after the conversion to LLVM.
    (void)applyPatternsGreedily(getOperation(), std::move(patterns));
  }
};
} // namespace
