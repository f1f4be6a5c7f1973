//===- FuseAndHoistPass.cpp - For rota-opt --------------------------------===//

#include "rota/Dialect/RotaDialect.h"
#include "rota/Dialect/TargetAttr.h"
#include "rota/Transforms/Forall/FuseAndHoist.h"
#include "rota/Transforms/Passes.h"
#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

namespace rota {
#define GEN_PASS_DEF_FUSEANDHOISTPASS
#include "rota/Transforms/Passes.h.inc"
} // namespace rota

using namespace rota;

namespace {
struct FuseAndHoist : rota::impl::FuseAndHoistPassBase<FuseAndHoist> {
  using Base::Base;

  void runOnOperation() override {
    Operation *scope = getOperation();
    FuseAndHoistOptions options{llvm::to_vector_of<StringRef>(skip),
                                maxRecompute, explain};
    if (llvm::Error refusal = checkOptions(scope->getLoc(), options)) {
      emitError(scope->getLoc(), toString(std::move(refusal)));
      return signalPassFailure();
    }
    FailureOr<Target> target = getTarget(scope);
    if (failed(target))
      return signalPassFailure();
    IRRewriter rewriter(&getContext());
    fuseAndHoist(rewriter, scope, *target, options);
  }
};
} // namespace
