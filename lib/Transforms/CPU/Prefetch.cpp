//===- Prefetch.cpp - Fetching a window early -----------------------------===//

#include "rota/Transforms/CPU/Prefetch.h"

#include "TileGeometry.h"
#include "rota/Dialect/RotaDialect.h"

#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"

using namespace rota;

/// Far more than any core keeps in flight.
static constexpr int64_t kMaxLines = 256;

/// The part of a window that one cache line holds.
static SmallVector<int64_t> getLineShape(Value tensor, int64_t cacheLineBytes) {
  auto type = cast<RankedTensorType>(tensor.getType());
  int64_t elementBytes = DataLayout().getTypeSize(type.getElementType());
  SmallVector<int64_t> shape(type.getRank(), 1);
  shape.back() =
      std::max<int64_t>(1, cacheLineBytes / std::max<int64_t>(1, elementBytes));
  return shape;
}

llvm::Error rota::checkPrefetch(Operation *op, const PrefetchRequest &request) {
  auto operand = getTensorOperand(op, request.operandNumber);
  if (!operand)
    return operand.takeError();
  if (isa<scf::InParallelOp, vector::MaskOp>(op->getParentOp()))
    return refuse(op->getLoc(), "no other op may stand beside this one",
                  "prefetch before the op that holds it");
  Value tensor = (*operand)->get();
  Type element = getElementTypeOrSelf(tensor);
  if (!element.isIntOrIndexOrFloat() && !isa<ComplexType, VectorType>(element))
    return refuse(op->getLoc(), "the size of an element is unknown");
  size_t rank = cast<RankedTensorType>(tensor.getType()).getRank();
  if (rank == 0 || request.offsets.size() != rank ||
      request.sizes.size() != rank)
    return refuse(op->getLoc(), "the window does not have the operand's rank",
                  "give " + Twine(rank) + " offsets and sizes");
  if (request.locality < 0 || request.locality > 3)
    return refuse(op->getLoc(), "the locality is not 0, 1, 2 or 3");

  int64_t lines = 1;
  for (auto [size, perLine] : llvm::zip_equal(
           request.sizes, getLineShape(tensor, request.cacheLineBytes))) {
    lines *= std::min(llvm::divideCeilSigned(size, perLine), kMaxLines + 1);
    if (size < 0 || lines > kMaxLines)
      return refuse(op->getLoc(), "the window's size is out of range",
                    "it may cover 0 to " + Twine(kMaxLines) + " cache lines");
  }
  return llvm::Error::success();
}

void rota::insertPrefetches(RewriterBase &rewriter, Operation *op,
                            const PrefetchRequest &request) {
  // An op's result will lie in its destination. Naming the destination leaves
  // the result free to stay in registers.
  Value tensor = op->getOperand(request.operandNumber);
  while (auto producer = tensor.getDefiningOp<linalg::LinalgOp>())
    tensor = producer.getDpsInits()[cast<OpResult>(tensor).getResultNumber()];

  SmallVector<int64_t> line = getLineShape(tensor, request.cacheLineBytes);
  SmallVector<int64_t> window = request.sizes;
  window.back() = llvm::alignTo(window.back(), line.back());
  if (llvm::is_contained(window, 0))
    return;

  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(op);
  for (SmallVector<int64_t> position : StaticTileOffsetRange(window, line)) {
    SmallVector<Value> indices;
    for (auto [index, offset] : llvm::zip_equal(position, request.offsets))
      indices.push_back(arith::ConstantIndexOp::create(rewriter, op->getLoc(),
                                                       offset + index));
    PrefetchOp::create(rewriter, op->getLoc(), tensor, indices,
                       request.locality);
  }
}
