//===- Globals.cpp - Loads of ml_program globals --------------------------===//

#include "rota/Transforms/Finish/Globals.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/MLProgram/IR/MLProgram.h"

using namespace rota;

static bool mayChange(ml_program::GlobalOp global) {
  if (!global.getIsMutable())
    return false;
  auto uses = global.getSymbolUses(global->getParentOp());
  return !global.isPrivate() || !uses ||
         llvm::any_of(*uses, [](const SymbolTable::SymbolUse &use) {
           return !isa<ml_program::GlobalLoadOp>(use.getUser());
         });
}

template <typename LoadOp>
static LogicalResult foldLoad(LoadOp load, PatternRewriter &rewriter) {
  auto global = SymbolTable::lookupNearestSymbolFrom<ml_program::GlobalOp>(
      load, load.getGlobal());
  if (!global || !global.getValue() || mayChange(global) ||
      !arith::ConstantOp::isBuildableWith(*global.getValue(), load.getType()))
    return rewriter.notifyMatchFailure(load, "the global is no constant");
  rewriter.replaceOpWithNewOp<arith::ConstantOp>(
      load, cast<TypedAttr>(*global.getValue()));
  return success();
}

static LogicalResult copyLoad(ml_program::GlobalLoadOp load,
                              PatternRewriter &rewriter) {
  auto type = dyn_cast<RankedTensorType>(load.getType());
  if (!type)
    return rewriter.notifyMatchFailure(load, "the global is no tensor");
  rewriter.replaceOpWithNewOp<bufferization::AllocTensorOp>(
      load, type, ValueRange(), rewriter.clone(*load)->getResult(0));
  return success();
}

void rota::populateFoldGlobalsPatterns(RewritePatternSet &patterns) {
  patterns.add(foldLoad<ml_program::GlobalLoadOp>, /*benefit=*/2);
  patterns.add(foldLoad<ml_program::GlobalLoadConstOp>, /*benefit=*/2);
}

void rota::populateCopyGlobalsPatterns(RewritePatternSet &patterns) {
  patterns.add(copyLoad);
}
