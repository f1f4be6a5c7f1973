//===- TileOps.cpp - Ops on the tiles of a loop nest ----------------------===//

#include "rota/TransformOps/TileOps.h"

#include "Number.h"
#include "Rewriting.h"
#include "rota/Dialect/RotaDialect.h"
#include "rota/Dialect/TargetAttr.h"
#include "rota/Transforms/CPU/FitInputs.h"
#include "rota/Transforms/CPU/FoldFill.h"
#include "rota/Transforms/CPU/Prefetch.h"
#include "rota/Transforms/CPU/SplitBySize.h"
#include "rota/Transforms/CPU/SplitFullTiles.h"
#include "rota/Transforms/CPU/TileWithInits.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace rota;

#define GET_OP_CLASSES
#include "rota/TransformOps/TileOps.cpp.inc"

//===----------------------------------------------------------------------===//
// TileOp
//===----------------------------------------------------------------------===//

DiagnosedSilenceableFailure TileOp::apply(TransformRewriter &rewriter,
                                          TransformResults &results,
                                          TransformState &state) {
  Operands operands(state);
  auto op = operands.getOne<linalg::LinalgOp>(getTarget(), "one linalg op");
  TileRequest request{{}, getParallel(), getFuseInputs()};
  for (OpFoldResult size :
       getMixedValues(getSizes(), getDynamicSizes(), getContext())) {
    auto handle = dyn_cast<Value>(size);
    request.sizes.push_back(handle ? operands.getSize(handle) : size);
  }
  if (llvm::Error refusal =
          operands.plan([&] { return checkTile(op, request); }))
    return reportRefusal(*this, results, "tile", std::move(refusal));

  TiledOp tiled = tileWithInits(rewriter, op, request);
  results.set(cast<OpResult>(getTile()), {tiled.tile});
  for (auto [handle, loop] : llvm::zip_equal(getLoops(), tiled.loops))
    results.set(cast<OpResult>(handle), {loop});
  return DiagnosedSilenceableFailure::success();
}

void TileOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

LogicalResult TileOp::verify() {
  size_t loops =
      getParallel() ? 1 : getSizes().size() - llvm::count(getSizes(), 0);
  if (getLoops().size() != loops)
    return emitOpError() << "makes " << loops << " loops, so it needs "
                         << loops + 1 << " results";
  return verifyListOfOperandsOrIntegers(*this, "size", getSizes().size(),
                                        getSizes(), getDynamicSizes());
}

//===----------------------------------------------------------------------===//
// TileElementsOp
//===----------------------------------------------------------------------===//

DiagnosedSilenceableFailure TileElementsOp::apply(TransformRewriter &rewriter,
                                                  TransformResults &results,
                                                  TransformState &state) {
  Operands operands(state);
  auto op = operands.getOne<linalg::LinalgOp>(getTarget(), "one linalg op");
  int64_t width = operands.getNumber(getWidth(), getWidthParam());
  auto request = operands.plan([&] { return planElementTiles(op, width); });
  if (!request)
    return reportRefusal(*this, results, "tile", request.takeError());

  TiledOp tiled = tileWithInits(rewriter, op, *request);
  results.set(cast<OpResult>(getTile()), {tiled.tile});
  results.set(cast<OpResult>(getLoop()), tiled.loops);
  return DiagnosedSilenceableFailure::success();
}

void TileElementsOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

//===----------------------------------------------------------------------===//
// FitInputsOp
//===----------------------------------------------------------------------===//

DiagnosedSilenceableFailure FitInputsOp::apply(TransformRewriter &rewriter,
                                               TransformResults &results,
                                               TransformState &state) {
  Operands operands(state);
  auto ops = operands.getAll<linalg::LinalgOp>(getTargets(), "linalg ops");
  if (llvm::Error refusal = operands.takeRefusal())
    return reportRefusal(*this, results, "fit the inputs", std::move(refusal));
  for (linalg::LinalgOp op : ops)
    fitInputs(rewriter, op);
  return DiagnosedSilenceableFailure::success();
}

void FitInputsOp::getEffects(Effects &effects) {
  rewritesInPlace(*this, effects);
}

//===----------------------------------------------------------------------===//
// FoldFillIntoLoopOp
//===----------------------------------------------------------------------===//

DiagnosedSilenceableFailure
FoldFillIntoLoopOp::apply(TransformRewriter &rewriter,
                          TransformResults &results, TransformState &state) {
  Operands operands(state);
  auto loop = operands.getOne<scf::ForOp>(getLoop(), "one scf.for");
  auto plans = operands.plan([&] { return planFoldFill(loop); });
  if (!plans)
    return reportRefusal(*this, results, "fold the fill", plans.takeError());
  for (const FoldFillPlan &plan : *plans)
    foldFill(rewriter, plan);
  return DiagnosedSilenceableFailure::success();
}

void FoldFillIntoLoopOp::getEffects(Effects &effects) {
  rewritesInPlace(*this, effects);
}

//===----------------------------------------------------------------------===//
// SplitFullTilesOp
//===----------------------------------------------------------------------===//

DiagnosedSilenceableFailure SplitFullTilesOp::apply(TransformRewriter &rewriter,
                                                    TransformResults &results,
                                                    TransformState &state) {
  Operands operands(state);
  auto tiles = operands.getAll<linalg::LinalgOp>(getTiles(), "linalg ops");
  int64_t dim = operands.getNumber(getDimension(), getDimensionParam());
  auto plan = operands.plan([&] { return planSplitFullTiles(tiles, dim); });
  if (!plan)
    return reportRefusal(*this, results, "split the tiles", plan.takeError());

  SplitTiles split = splitFullTiles(rewriter, *plan);
  results.set(cast<OpResult>(getFull()), split.full);
  results.set(cast<OpResult>(getEdges()), split.edges);
  return DiagnosedSilenceableFailure::success();
}

void SplitFullTilesOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

//===----------------------------------------------------------------------===//
// SplitBySizeOp
//===----------------------------------------------------------------------===//

DiagnosedSilenceableFailure SplitBySizeOp::apply(TransformRewriter &rewriter,
                                                 TransformResults &results,
                                                 TransformState &state) {
  Operands operands(state);
  auto tiles = operands.getAll<linalg::LinalgOp>(getTiles(), "linalg ops");
  int64_t dim = operands.getNumber(getDimension(), getDimensionParam());
  int64_t limit = operands.getNumber(getLimit(), getLimitParam());
  if (llvm::Error refusal = operands.checkEach(
          tiles, [&](auto tile) { return checkSplitBySize(tile, dim); }))
    return reportRefusal(*this, results, "split by size", std::move(refusal));

  results.set(cast<OpResult>(getSmall()),
              splitBySize(rewriter, tiles, dim, limit));
  results.set(cast<OpResult>(getLarge()), tiles);
  return DiagnosedSilenceableFailure::success();
}

void SplitBySizeOp::getEffects(Effects &effects) {
  consumesFirstOperand(*this, effects);
}

//===----------------------------------------------------------------------===//
// PrefetchOperandOp
//===----------------------------------------------------------------------===//

DiagnosedSilenceableFailure
PrefetchOperandOp::apply(TransformRewriter &rewriter, TransformResults &results,
                         TransformState &state) {
  FailureOr<Target> target = getTarget(state.getTopLevel());
  if (failed(target))
    return DiagnosedSilenceableFailure::definiteFailure();

  Operands operands(state);
  PrefetchRequest request{
      operands.getNumber(getOperandNumber(), getOperandParam()),
      operands.getNumbers(getOffsets(), getOffsetParams()),
      operands.getNumbers(getSizes(), getSizeParams()),
      operands.getNumber(getLocality(), getLocalityParam()),
      target->cacheLineBytes};
  auto targets = state.getPayloadOps(getTargets());
  SetVector<Operation *> ops(targets.begin(), targets.end());
  if (llvm::Error refusal = operands.checkEach(
          ops, [&](Operation *op) { return checkPrefetch(op, request); }))
    return reportRefusal(*this, results, "prefetch", std::move(refusal));
  for (Operation *op : ops)
    insertPrefetches(rewriter, op, request);
  return DiagnosedSilenceableFailure::success();
}

void PrefetchOperandOp::getEffects(Effects &effects) {
  rewritesInPlace(*this, effects);
}

namespace {
struct TileExtension : transform::TransformDialectExtension<TileExtension> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TileExtension)

  void init() {
    declareGeneratedDialect<affine::AffineDialect>();
    declareGeneratedDialect<RotaDialect>();
    declareGeneratedDialect<scf::SCFDialect>();
    registerTransformOps<
#define GET_OP_LIST
#include "rota/TransformOps/TileOps.cpp.inc"
        >();
  }
};
} // namespace

void rota::registerTileOps(DialectRegistry &registry) {
  registry.addExtensions<TileExtension>();
}
