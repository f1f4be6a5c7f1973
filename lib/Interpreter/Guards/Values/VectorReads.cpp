//===- VectorReads.cpp - Reads that stock takes for contiguous ------------===//
//
// Stock takes any sum that has the loop's index as a term to grow by 1 with
// each lane: `i + i` and `i + offsets[i]` too.
//
//===----------------------------------------------------------------------===//

#include "VectorReads.h"

#include "../Witness/Scenario.h"
#include "../Witness/Scratch.h"

#include "mlir/Dialect/Linalg/Transforms/Transforms.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "llvm/Support/FormatVariadic.h"

using namespace rota;

static constexpr int64_t kLanesTried = 64;

/// Vectorizes a copy of `op`, to learn which reads stock finds contiguous.
static SmallVector<tensor::ExtractOp>
findContiguousReads(linalg::LinalgOp op, ArrayRef<int64_t> vectorSizes) {
  Scratch scratch(op.getContext());
  IRMapping copies;
  linalg::LinalgOp copy = scratch.copy(op, copies);
  for (auto read : op.getBlock()->getOps<tensor::ExtractOp>())
    copies.lookup(read.getOperation())
        ->setLoc(OpaqueLoc::get(read.getOperation(), op.getContext()));
  SmallVector<bool> scalable(vectorSizes.size());
  if (failed(linalg::vectorize(scratch.rewriter, copy, vectorSizes, scalable,
                               /*vectorizeNDExtract=*/true)))
    return {};

  SmallVector<tensor::ExtractOp> reads;
  scratch.module->walk([&](vector::TransferReadOp transfer) {
    auto *read =
        OpaqueLoc::getUnderlyingLocationOrNull<Operation *>(transfer.getLoc());
    AffineMap map = transfer.getPermutationMap();
    if (read && map.getNumResults() != 0 &&
        isa<AffineDimExpr>(map.getResults().back()))
      reads.push_back(cast<tensor::ExtractOp>(read));
  });
  return reads;
}

/// Has the innermost loop stand at `lane`. A caller's array may hold anything,
/// so it holds a 1 for the first lane and zeros for the others.
static void bindLane(linalg::LinalgOp op, int64_t lane, Scenario &scenario) {
  unsigned innermost = op.getNumLoops() - 1;
  for (unsigned loop : llvm::seq(op.getNumLoops()))
    scenario.bindLoop(op, loop, loop == innermost ? lane : 0);
  for (OpOperand *input : op.getDpsInputOperands()) {
    bool varies = op.getMatchingIndexingMap(input).isFunctionOfDim(innermost);
    scenario.inputs.elements.emplace().fill(varies && lane == 0 ? 1 : 0);
    scenario.bind(op.getMatchingBlockArgument(input),
                  scenario.getElement(input->get(), op));
  }
}

static llvm::Error checkLanes(linalg::LinalgOp op, tensor::ExtractOp read,
                              Scenario &scenario) {
  int64_t lanes = scenario.getLoopSize(op, op.getNumLoops() - 1).value_or(0);
  std::optional<int64_t> first;
  for (int64_t lane = 0; lane < std::min(lanes, kLanesTried); ++lane) {
    bindLane(op, lane, scenario);
    std::optional<int64_t> index =
        scenario.evaluateIndex(read.getIndices().back());
    if (!index)
      break;
    first = first.value_or(*index);
    if (*index != *first + lane)
      return refuse(
          read.getLoc(),
          llvm::formatv("stock would read adjacent elements, but lane 0 reads "
                        "element {0} and lane {1} may read element {2}",
                        *first, lane, *index),
          "stock gathers if the last op of the index is not an addition, as "
          "in `2 * i` for `i + i`");
  }
  return llvm::Error::success();
}

llvm::Error rota::checkVectorReads(linalg::LinalgOp op,
                                   ArrayRef<int64_t> vectorSizes) {
  if (op.getBlock()->getOps<tensor::ExtractOp>().empty())
    return llvm::Error::success();
  for (tensor::ExtractOp read : findContiguousReads(op, vectorSizes))
    if (llvm::Error refusal = checkVisits(
            op, {SampleInputs::kLargePrime},
            [&](Scenario &scenario) { return checkLanes(op, read, scenario); }))
      return refusal;
  return llvm::Error::success();
}
