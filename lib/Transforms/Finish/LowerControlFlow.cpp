//===- LowerControlFlow.cpp - Loops as branches, in linear time -----------===//
//
// To lower an op, stock splits its block there, which moves all that follows.
// Its pass starts at the first op, and keeps a record of every move. Starting
// at the last, each op is moved once.
//
//===----------------------------------------------------------------------===//

#include "rota/Support/LLVM.h"
#include "rota/Transforms/Passes.h"

#include "mlir/Conversion/SCFToControlFlow/SCFToControlFlow.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace rota {
#define GEN_PASS_DEF_LOWERCONTROLFLOWPASS
#include "rota/Transforms/Passes.h.inc"
} // namespace rota

using namespace rota;

namespace {
struct LowerControlFlow
    : rota::impl::LowerControlFlowPassBase<LowerControlFlow> {
  void runOnOperation() override {
    // The driver takes them from the back: outer before inner, last first.
    SmallVector<Operation *> structured;
    getOperation()->walk([&](Operation *op) {
      if (op->getNumRegions() != 0 &&
          isa_and_present<scf::SCFDialect>(op->getDialect()))
        structured.push_back(op);
    });
    RewritePatternSet patterns(&getContext());
    populateSCFToControlFlowConversionPatterns(patterns);
    GreedyRewriteConfig config;
    config.setStrictness(GreedyRewriteStrictness::ExistingAndNewOps)
        .enableFolding(false);
    if (failed(
            applyOpPatternsGreedily(structured, std::move(patterns), config)))
      signalPassFailure();
  }
};
} // namespace
