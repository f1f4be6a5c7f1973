//===- Tiles.cpp - What a loop reads and writes ---------------------------===//

#include "Tiles.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace rota;

Tile Write::getTile() const {
  tensor::ParallelInsertSliceOp op = insert;
  return {op.getSource(), box, op.getDroppedDims()};
}

bool rota::isSizeQuery(Operation *op) {
  auto query = dyn_cast<tensor::DimOp>(op);
  if (!query)
    return false;
  IndexAlgebra algebra(op->getContext());
  return !algebra.dependsOn(algebra.read(query.getResult()), [&](Value value) {
    return value == query.getSource() || value == query.getResult();
  });
}

static bool isIdle(Operation *op) {
  if (isa<tensor::ExtractSliceOp, tensor::ExpandShapeOp,
          tensor::CollapseShapeOp, tensor::CastOp>(op))
    return llvm::all_of(op->getUsers(), isIdle);
  return isSizeQuery(op);
}

SmallVector<OpOperand *> rota::getReaders(Value tensor) {
  SmallVector<OpOperand *> readers;
  for (OpOperand &use : tensor.getUses()) {
    auto insert = dyn_cast<tensor::ParallelInsertSliceOp>(use.getOwner());
    if (!(insert && &use == &insert.getDestMutable()) &&
        !isIdle(use.getOwner()))
      readers.push_back(&use);
  }
  // Uses are listed from the newest.
  std::ranges::reverse(readers);
  return readers;
}

void rota::answerSizeQuery(RewriterBase &rewriter, tensor::DimOp query) {
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(query);
  IndexAlgebra algebra(query.getContext());
  rewriter.replaceAllUsesWith(
      query, algebra.buildValue(rewriter, query.getLoc(),
                                algebra.read(query.getResult())));
  rewriter.eraseOp(query);
}

void rota::eraseIdleUsers(RewriterBase &rewriter, Value tensor) {
  for (Operation *user : llvm::filter_to_vector(tensor.getUsers(), isIdle)) {
    if (auto query = dyn_cast<tensor::DimOp>(user)) {
      answerSizeQuery(rewriter, query);
    } else {
      eraseIdleUsers(rewriter, user->getResult(0));
      rewriter.eraseOp(user);
    }
  }
}

Read rota::getRead(IndexAlgebra &algebra, OpOperand &use) {
  if (auto slice = dyn_cast<tensor::ExtractSliceOp>(use.getOwner()))
    return {&use, readBox(algebra, slice)};

  Box box = readWholeBox(algebra, use.get());
  if (auto extract = dyn_cast<tensor::ExtractOp>(use.getOwner()))
    for (auto [span, index] : llvm::zip_equal(box, extract.getIndices()))
      span = {algebra.read(index), 1};

  auto transfer = dyn_cast<vector::TransferReadOp>(use.getOwner());
  if (!transfer || transfer.isMasked() || transfer.getMask() ||
      transfer.getVectorType().isScalable() ||
      transfer.getShapedType().getElementType() !=
          transfer.getVectorType().getElementType())
    return {&use, box};
  // Where a vector may run over the tensor's edge, that edge must stay.
  for (auto [dim, index] : llvm::enumerate(transfer.getIndices())) {
    std::optional<unsigned> lanes =
        transfer.getPermutationMap().getResultPosition(
            getAffineDimExpr(dim, transfer.getContext()));
    if (!lanes || transfer.isDimInBounds(*lanes))
      box[dim] = {algebra.read(index),
                  lanes ? transfer.getVectorType().getDimSize(*lanes) : 1};
  }
  return {&use, box};
}

SmallVector<Read> rota::getReads(IndexAlgebra &algebra, Value tensor) {
  return llvm::map_to_vector(getReaders(tensor), [&](OpOperand *use) {
    return getRead(algebra, *use);
  });
}

SmallVector<Write> rota::getWrites(IndexAlgebra &algebra, scf::ForallOp loop,
                                   unsigned number) {
  SmallVector<Write> writes;
  for (auto insert :
       loop.getTerminator().getBody()->getOps<tensor::ParallelInsertSliceOp>())
    if (insert.getDest() == loop.getRegionOutArgs()[number])
      writes.push_back({insert, readBox(algebra, insert)});
  return writes;
}

std::optional<unsigned>
rota::findWrite(IndexAlgebra &algebra, ArrayRef<Write> writes, const Box &box) {
  for (unsigned number : llvm::reverse(llvm::seq<unsigned>(writes.size()))) {
    if (contains(algebra, writes[number].box, box))
      return number;
    if (!areDisjoint(algebra, writes[number].box, box))
      break;
  }
  return std::nullopt;
}

bool rota::coversResult(IndexAlgebra &algebra, scf::ForallOp loop,
                        unsigned number) {
  auto boxes =
      llvm::map_to_vector(getWrites(algebra, loop, number),
                          [](const Write &write) { return write.box; });
  return getCoverage(algebra, loop, boxes, loop.getResult(number)).isComplete;
}

static bool onlyOverwrites(OpOperand *use) {
  Operation *user = use->getOwner();
  if (isa<tensor::ExtractSliceOp>(user))
    return llvm::all_of(getReaders(user->getResult(0)), onlyOverwrites);
  auto op = dyn_cast<linalg::LinalgOp>(user);
  return op && op.isDpsInit(use) && !op.payloadUsesValueFromOperand(use) &&
         op.getMatchingIndexingMap(use).isPermutation();
}

bool rota::needsInit(IndexAlgebra &algebra, scf::ForallOp loop,
                     unsigned number) {
  return !isUndefined(loop.getOutputs()[number]) &&
         !(llvm::all_of(getReaders(loop.getRegionOutArgs()[number]),
                        onlyOverwrites) &&
           coversResult(algebra, loop, number));
}
