//===- LowerVectors.cpp - Vector ops that convert to LLVM -----------------===//

#include "VectorAccesses.h"
#include "rota/Transforms/Passes.h"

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

/// What may sit inside a `vector.mask` goes first: the patterns for accesses
/// do not all look for one.
static void populateComputePatterns(RewritePatternSet &patterns) {
  populateVectorMaskLoweringPatternsForSideEffectingOps(patterns);
  populateVectorContractLoweringPatterns(patterns,
                                         VectorContractLowering::OuterProduct);
  populateVectorMultiReductionLoweringPatterns(
      patterns, VectorMultiReductionLowering::InnerParallel);
  populateVectorScanLoweringPatterns(patterns);
  MaskOp::getCanonicalizationPatterns(patterns, patterns.getContext());
}

static void populateAccessPatterns(RewritePatternSet &patterns) {
  populateVectorAccessPatterns(patterns);
  populateVectorTransferPermutationMapLoweringPatterns(patterns,
                                                       /*benefit=*/2);
  // Unrolled, a transfer stays in registers. As a loop it goes through memory.
  populateVectorToSCFConversionPatterns(
      patterns, VectorTransferToSCFOptions().enableFullUnroll());
}

namespace {
struct LowerVectors : rota::impl::LowerVectorsPassBase<LowerVectors> {
  void runOnOperation() override {
    for (auto populate : {populateComputePatterns, populateAccessPatterns}) {
      RewritePatternSet patterns(&getContext());
      populate(patterns);
      // An op that is left over gets its error after the conversion to LLVM.
      (void)applyPatternsGreedily(getOperation(), std::move(patterns));
    }
  }
};
} // namespace
