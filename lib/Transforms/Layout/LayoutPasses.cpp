//===- LayoutPasses.cpp - For rota-opt and finish -------------------------===//

#include "rota/Dialect/RelayoutOps.h"
#include "rota/Transforms/Layout/CombineLayouts.h"
#include "rota/Transforms/Passes.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/Transforms/TileUsingInterface.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace rota {
#define GEN_PASS_DEF_COMBINERESULTLAYOUTSPASS
#define GEN_PASS_DEF_COMBINESOURCELAYOUTSPASS
#define GEN_PASS_DEF_LOWERRELAYOUTSPASS
#include "rota/Transforms/Passes.h.inc"
} // namespace rota

using namespace rota;

namespace {
struct CombineSourceLayouts
    : rota::impl::CombineSourceLayoutsPassBase<CombineSourceLayouts> {
  using Base::Base;

  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    combineSourceLayouts(rewriter, getOperation(), {.anywhere = anywhere});
  }
};

struct CombineResultLayouts
    : rota::impl::CombineResultLayoutsPassBase<CombineResultLayouts> {
  using Base::Base;

  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    combineResultLayouts(rewriter, getOperation(), {.anywhere = anywhere});
  }
};

struct LowerRelayouts : rota::impl::LowerRelayoutsPassBase<LowerRelayouts> {
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    getOperation()->walk([&](TilingInterface op) {
      if (!isa<GatherOp, ScatterOp>(op))
        return;
      rewriter.setInsertionPoint(op);
      if (failed(scf::lowerToLoopsUsingSCFForOp(rewriter, op)))
        return signalPassFailure();
      rewriter.eraseOp(op);
    });
  }
};
} // namespace
