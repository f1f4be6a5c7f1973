//===- Winograd.cpp - Winograd transforms of any size ---------------------===//

#include "Winograd.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/SCF/Transforms/TileUsingInterface.h"

using namespace rota;

/// Splits every loop but the two that run within a Winograd tile.
static SmallVector<int64_t> getTileSizes(Operation *op) {
  if (isa<linalg::WinogradFilterTransformOp>(op))
    return {1, 0, 0, 1};
  return {0, 0, 1, 1, 1, 1};
}

static bool isDynamicWinogradOp(Operation *op) {
  return isa<linalg::WinogradFilterTransformOp,
             linalg::WinogradInputTransformOp,
             linalg::WinogradOutputTransformOp>(op) &&
         llvm::any_of(op->getOperandTypes(), [](Type type) {
           return !cast<ShapedType>(type).hasStaticShape();
         });
}

void rota::tileDynamicWinogradOps(Operation *root) {
  root->walk([](TilingInterface op) {
    if (!isDynamicWinogradOp(op))
      return;
    IRRewriter rewriter(op);
    SmallVector<OpFoldResult> sizes =
        getAsIndexOpFoldResult(op.getContext(), getTileSizes(op));
    FailureOr<scf::SCFTilingResult> tiled = scf::tileUsingSCF(
        rewriter, op, scf::SCFTilingOptions().setTileSizes(sizes));
    if (succeeded(tiled))
      rewriter.replaceOp(op, tiled->replacements);
  });
}
