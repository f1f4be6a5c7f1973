//===- SimplifyTransfers.cpp - Accumulators in registers ------------------===//
//
// Stock folds these away for static, unmasked tiles only.
//
//===----------------------------------------------------------------------===//

#include "rota/Transforms/CPU/VectorPatterns.h"

#include "TileGeometry.h"

#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace rota;

/// `%t[0, 0][m, n]` is `%t` when that has the sizes m and n.
static LogicalResult foldWholeExtract(tensor::ExtractSliceOp slice,
                                      PatternRewriter &rewriter) {
  if (slice.getType() != slice.getSourceType() ||
      !isWholeSlice(slice, slice.getSource()))
    return failure();
  rewriter.replaceOp(slice, slice.getSource());
  return success();
}

static LogicalResult foldWholeInsert(tensor::InsertSliceOp slice,
                                     PatternRewriter &rewriter) {
  if (slice.getType() != slice.getSourceType() ||
      !isWholeSlice(slice, slice.getDest()))
    return failure();
  rewriter.replaceOp(slice, slice.getSource());
  return success();
}

/// A cast in each branch hides that both update one tensor in place.
static LogicalResult moveCastsOutOfBranches(scf::IfOp branch,
                                            PatternRewriter &rewriter) {
  for (OpResult result : branch.getResults()) {
    OpOperand &first =
        branch.thenYield()->getOpOperand(result.getResultNumber());
    OpOperand &second =
        branch.elseYield()->getOpOperand(result.getResultNumber());
    auto firstCast = first.get().getDefiningOp<tensor::CastOp>();
    auto secondCast = second.get().getDefiningOp<tensor::CastOp>();
    if (!firstCast || !secondCast ||
        firstCast.getSource().getType() != secondCast.getSource().getType())
      continue;
    rewriter.setInsertionPointAfter(branch);
    auto cast = tensor::CastOp::create(rewriter, branch.getLoc(),
                                       result.getType(), result);
    rewriter.replaceAllUsesExcept(result, cast, cast);
    rewriter.modifyOpInPlace(branch, [&] {
      first.set(firstCast.getSource());
      second.set(secondCast.getSource());
      result.setType(first.get().getType());
    });
    return success();
  }
  return failure();
}

/// A read gets what was just written under the same mask. Its other lanes are
/// poison, so they may as well hold what the written vector holds.
static LogicalResult forwardMaskedWrite(vector::TransferReadOp read,
                                        PatternRewriter &rewriter) {
  auto write = read.getBase().getDefiningOp<vector::TransferWriteOp>();
  if (!write || read.isMasked() || write.isMasked() ||
      !read.getPadding().getDefiningOp<ub::PoisonOp>() ||
      read.getMask() != write.getMask() ||
      read.getVectorType() != write.getVectorType() ||
      read.getPermutationMap() != write.getPermutationMap() ||
      !llvm::equal(read.getIndices(), write.getIndices()))
    return failure();
  rewriter.replaceOp(read, write.getVector());
  return success();
}

/// Whether the lanes of `value` that `mask` turns off can have no effect.
static bool mattersOnlyUnder(Value mask, Value value, DenseSet<Value> &seen) {
  if (!seen.insert(value).second)
    return true;
  return llvm::all_of(value.getUses(), [&](OpOperand &use) {
    Operation *user = use.getOwner();
    if (auto write = dyn_cast<vector::TransferWriteOp>(user))
      return write.getMask() == mask && value != mask &&
             write.getPermutationMap().isMinorIdentity();
    if (auto loop = dyn_cast<scf::ForOp>(user->getParentOp());
        loop && isa<scf::YieldOp>(user)) {
      unsigned index = use.getOperandNumber();
      // A mask from inside the loop may differ in the next iteration.
      return loop.isDefinedOutsideOfLoop(mask) &&
             mattersOnlyUnder(mask, loop.getResult(index), seen) &&
             mattersOnlyUnder(mask, loop.getRegionIterArg(index), seen);
    }
    return user->hasTrait<OpTrait::Elementwise>() && isPure(user) &&
           llvm::all_of(user->getResults(), [&](Value result) {
             return mattersOnlyUnder(mask, result, seen);
           });
  });
}

/// A masked reduction protects lanes that its masked store then drops anyway.
static LogicalResult dropUnseenSelect(arith::SelectOp select,
                                      PatternRewriter &rewriter) {
  DenseSet<Value> seen;
  if (!isa<VectorType>(select.getCondition().getType()) ||
      !mattersOnlyUnder(select.getCondition(), select, seen))
    return failure();
  rewriter.replaceOp(select, select.getTrueValue());
  return success();
}

/// `c ? v : read` loads only where `c` is false.
static LogicalResult branchAroundRead(arith::SelectOp select,
                                      PatternRewriter &rewriter) {
  Value condition = select.getCondition();
  if (auto broadcast = condition.getDefiningOp<vector::BroadcastOp>())
    condition = broadcast.getSource();
  auto read = select.getFalseValue().getDefiningOp<vector::TransferReadOp>();
  if (isa<VectorType>(condition.getType()) || !read || !read->hasOneUse() ||
      !read.hasPureTensorSemantics() || read->getBlock() != select->getBlock())
    return failure();
  rewriter.replaceOpWithNewOp<scf::IfOp>(
      select, condition,
      [&](OpBuilder &b, Location loc) {
        scf::YieldOp::create(b, loc, select.getTrueValue());
      },
      [&](OpBuilder &b, Location loc) {
        scf::YieldOp::create(b, loc, b.clone(*read)->getResults());
      });
  return success();
}

void rota::populateSimplifyTransfersPatterns(RewritePatternSet &patterns) {
  patterns.add(foldWholeExtract);
  patterns.add(foldWholeInsert);
  patterns.add(moveCastsOutOfBranches);
  patterns.add(forwardMaskedWrite);
  patterns.add(dropUnseenSelect);
  patterns.add(branchAroundRead);
}
