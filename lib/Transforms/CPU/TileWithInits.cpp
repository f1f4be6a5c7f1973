//===- TileWithInits.cpp - Tiling with the fill ---------------------------===//

#include "rota/Transforms/CPU/TileWithInits.h"

#include "TileGeometry.h"
#include "rota/Dialect/GatherSlices.h"

#include "mlir/Dialect/SCF/Transforms/TileUsingInterface.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Iterators.h"

using namespace rota;

static bool leavesLoopWhole(OpFoldResult size) {
  return isa<Attribute>(size) && isZeroInteger(size);
}

/// A tiled loop along which tiles share elements of `operand`.
static std::optional<unsigned> findSharedLoop(OpOperand &operand,
                                              ArrayRef<OpFoldResult> sizes) {
  auto op = cast<linalg::LinalgOp>(operand.getOwner());
  for (auto [loop, size] : llvm::enumerate(sizes))
    if (!leavesLoopWhole(size) &&
        !op.getMatchingIndexingMap(&operand).getResultPosition(
            getAffineDimExpr(loop, op.getContext())))
      return loop;
  return std::nullopt;
}

static std::optional<unsigned>
findTiledReduction(linalg::LinalgOp op, ArrayRef<OpFoldResult> sizes) {
  for (OpOperand &init : op.getDpsInitsMutable())
    if (std::optional<unsigned> loop = findSharedLoop(init, sizes))
      return loop;
  return std::nullopt;
}

/// Upstream finds a tile's slice from its corners, which is right only where an
/// index is a sum of loops with positive factors.
static bool growsLinearly(AffineExpr index) {
  if (auto constant = dyn_cast<AffineConstantExpr>(index))
    return constant.getValue() == 0;
  auto binary = dyn_cast<AffineBinaryOpExpr>(index);
  if (!binary)
    return true;
  if (binary.getKind() == AffineExprKind::Add)
    return growsLinearly(binary.getLHS()) && growsLinearly(binary.getRHS());
  auto factor = dyn_cast<AffineConstantExpr>(binary.getRHS());
  return binary.getKind() == AffineExprKind::Mul && factor &&
         factor.getValue() > 0 && growsLinearly(binary.getLHS());
}

bool rota::hasSliceableOperands(linalg::LinalgOp op) {
  return llvm::all_of(op->getOpOperands(), [&](OpOperand &operand) {
    AffineMap map = op.getMatchingIndexingMap(&operand);
    return op.isDpsInit(&operand)
               ? map.isProjectedPermutation()
               : llvm::all_of(map.getResults(), growsLinearly);
  });
}

llvm::Error rota::checkTile(linalg::LinalgOp op, const TileRequest &request) {
  if (request.sizes.size() > op.getNumLoops())
    return refuse(op.getLoc(), "there are more sizes than loops",
                  "the op has " + Twine(op.getNumLoops()) + " loops");
  if (llvm::all_of(request.sizes, leavesLoopWhole))
    return refuse(op.getLoc(), "no loop has a size");
  for (OpFoldResult size : request.sizes) {
    if (isa<Attribute>(size) && getConstantIntValue(size) < 0)
      return refuse(op.getLoc(), "a size is negative");
    auto value = dyn_cast<Value>(size);
    if (value && !DominanceInfo().properlyDominates(value, op))
      return refuse(value.getLoc(), "a size is not computed before the op");
  }
  if (llvm::is_contained(op.getStaticLoopRanges(), 0))
    return refuse(op.getLoc(), "the op has no iterations");
  if (!hasSliceableOperands(op))
    return refuse(op.getLoc(), "a tile of an operand would be no slice of it",
                  "an input's index must be a sum of loops with positive "
                  "factors, and a destination's one loop");
  if (std::optional<unsigned> loop = findTiledReduction(op, request.sizes);
      loop && request.isParallel)
    return refuse(op.getLoc(),
                  "parallel tiles along loop " + Twine(*loop) +
                      " would write the same elements",
                  "give that loop the size 0, or tile it in order");
  return llvm::Error::success();
}

llvm::Expected<TileRequest> rota::planElementTiles(linalg::LinalgOp op,
                                                   int64_t width) {
  if (width < 1)
    return refuse(op.getLoc(), "the width must be at least 1");
  if (op.getNumDpsInits() == 0 || op.getRank(op.getDpsInitOperand(0)) == 0)
    return refuse(op.getLoc(), "the op's result has no dimension");
  Builder builder(op);
  TileRequest request{{}, /*isParallel=*/true, /*fusesInputs=*/false};
  request.sizes.assign(op.getNumLoops(), builder.getIndexAttr(0));
  AffineMap map = op.getMatchingIndexingMap(op.getDpsInitOperand(0));
  for (AffineExpr index : map.getResults())
    if (auto loop = dyn_cast<AffineDimExpr>(index))
      request.sizes[loop.getPosition()] =
          builder.getIndexAttr(index == map.getResults().back() ? width : 1);
  if (llvm::Error refusal = checkTile(op, request))
    return refusal;
  return request;
}

/// Whether `op`'s block computes `value`, with an op that can be tiled along.
static bool hasFusableProducer(Value value, Operation *op) {
  auto producer = value.getDefiningOp<linalg::LinalgOp>();
  return producer && producer->getBlock() == op->getBlock() &&
         producer->getNumResults() == 1 && isMemoryEffectFree(producer) &&
         hasSliceableOperands(producer);
}

/// Whether the tiles take `input` apart, and nothing needs it before they end.
static bool canFuseInput(OpOperand &input, ArrayRef<OpFoldResult> sizes) {
  auto op = cast<linalg::LinalgOp>(input.getOwner());
  return hasFusableProducer(input.get(), op) &&
         op.getMatchingIndexingMap(&input).isProjectedPermutation() &&
         !findSharedLoop(input, sizes) &&
         llvm::all_of(input.get().getUses(), [&](OpOperand &use) {
           return &use == &input ||
                  DominanceInfo().properlyDominates(op, use.getOwner());
         });
}

static bool hasFusableGather(Value value, Operation *op) {
  return isSelfContainedGather(value.getDefiningOp()) &&
         value.getParentBlock() == op->getBlock();
}

/// The values that lead up to `op`'s destinations. A producer that something
/// else reads would run twice, which only a fill is cheap enough for.
static DenseSet<Value> findFusableInits(linalg::LinalgOp op) {
  DenseSet<Value> inits;
  for (Value init : op.getDpsInits())
    while ((hasFusableProducer(init, op) || hasFusableGather(init, op)) &&
           (hasOneReader(init) || init.getDefiningOp<linalg::FillOp>())) {
      inits.insert(init);
      init = init.getDefiningOp<DestinationStyleOpInterface>().getDpsInits()[0];
    }
  return inits;
}

static scf::SCFTileAndFuseOptions::ControlFnTy
chooseProducers(linalg::LinalgOp op, const TileRequest &request) {
  using Fusion = scf::SCFTileAndFuseOptions::ControlFnResult;
  DenseMap<Value, Fusion> inputs;
  for (OpOperand *input : op.getDpsInputOperands())
    if (request.fusesInputs && canFuseInput(*input, request.sizes))
      inputs[input->get()].yieldProducerReplacement = !input->get().hasOneUse();
  DenseSet<Value> inits;
  if (!findTiledReduction(op, request.sizes))
    inits = findFusableInits(op);

  return [=](tensor::ExtractSliceOp, OpResult source,
             bool isDestination) -> std::optional<Fusion> {
    if (isDestination && inits.contains(source))
      return Fusion{};
    if (!isDestination && inputs.contains(source))
      return inputs.at(source);
    return std::nullopt;
  };
}

/// Upstream's tiling leaves several unused ops for each one that it needs, and
/// some of them keep a fused producer alive.
static void eraseUnused(RewriterBase &rewriter, Operation *first,
                        Operation *loop) {
  auto eraseIfUnused = [&](Operation *op) {
    if (op != loop && isOpTriviallyDead(op))
      rewriter.eraseOp(op);
  };
  auto created = llvm::make_range(first->getIterator(), ++loop->getIterator());
  auto ops = llvm::to_vector(llvm::make_pointer_range(created));
  for (Operation *op : llvm::reverse(ops))
    op->walk<WalkOrder::PostOrder, ReverseIterator>(eraseIfUnused);
}

/// A buffer has no producer to fuse, and upstream's fusion rejects it.
static TiledOp tileOnBuffers(RewriterBase &rewriter, linalg::LinalgOp op,
                             const scf::SCFTilingOptions &options) {
  FailureOr<scf::SCFTilingResult> tiled =
      scf::tileUsingSCF(rewriter, cast<TilingInterface>(*op), options);
  if (failed(tiled))
    llvm::reportFatalInternalError("a checked linalg op did not tile");
  rewriter.eraseOp(op);
  return {tiled->tiledOps.front(),
          llvm::to_vector_of<Operation *>(tiled->loops)};
}

TiledOp rota::tileWithInits(RewriterBase &rewriter, linalg::LinalgOp op,
                            const TileRequest &request) {
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(op);
  Value one = arith::ConstantIndexOp::create(rewriter, op.getLoc(), 1);
  SmallVector<OpFoldResult> sizes = request.sizes;
  for (OpFoldResult &size : sizes)
    if (auto value = dyn_cast<Value>(size))
      size = getAsOpFoldResult(
          rewriter.createOrFold<arith::MaxSIOp>(op.getLoc(), value, one));

  scf::SCFTileAndFuseOptions options;
  options.tilingOptions.setTileSizes(sizes);
  if (request.isParallel)
    options.tilingOptions.setLoopType(
        scf::SCFTilingOptions::LoopType::ForallOp);
  if (op->getNumResults() == 0)
    return tileOnBuffers(rewriter, op, options.tilingOptions);
  options.setFusionControlFn(chooseProducers(op, request));
  FailureOr<scf::SCFTileAndFuseResult> tiled =
      scf::tileConsumerAndFuseProducersUsingSCF(
          rewriter, cast<TilingInterface>(*op), options);
  if (failed(tiled))
    llvm::reportFatalInternalError("a checked linalg op did not tile");

  rewriter.replaceOp(op, llvm::map_to_vector(op->getResults(), [&](Value old) {
                       return tiled->replacements.at(old);
                     }));
  for (Operation *producer : tiled->fusedProducers)
    if (Value whole = tiled->replacements.lookup(producer->getResult(0)))
      rewriter.replaceUsesWithIf(
          producer->getResult(0), whole, [&](OpOperand &use) {
            return DominanceInfo().properlyDominates(whole, use.getOwner());
          });
  eraseUnused(rewriter, one.getDefiningOp(), tiled->loops.front());
  for (Operation *producer : tiled->fusedProducers)
    eraseIfUnread(rewriter, cast<DestinationStyleOpInterface>(producer));
  return {tiled->tiledAndFusedOps.front(),
          llvm::to_vector_of<Operation *>(tiled->loops)};
}
