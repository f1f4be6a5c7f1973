//===- Costs.cpp - What fusion costs, and may cost ------------------------===//

#include "Costs.h"

#include "rota/Dialect/CollectiveOps.h"
#include "rota/Transforms/GPU/Mapping.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"

using namespace rota;

static constexpr int64_t kMaxWarps = 32, kTileAlignment = 16;
/// Well within a thread's local memory, and far beyond its registers.
static constexpr int64_t kMaxThreadBytes = 32 << 10;

/// `op` or the nearest loop around it that has workers, or null.
static Operation *findMappedLoop(Operation *op) {
  while (op && !getWorker(op))
    op = op->getParentOp();
  return op;
}

/// How many teams in one block each have their own copy of what `team` holds.
static int64_t countCopies(Operation *team) {
  if (!team || getWorker(team) <= Worker::Block)
    return 1;
  return std::min(
      kMaxWarps,
      getMaxTripCount(cast<scf::ForallOp>(team)).value_or(kMaxWarps));
}

int64_t TileCounter::measure(IndexAlgebra &algebra, const Box &box,
                             Type elementType) {
  IndexExpr bytes = static_cast<int64_t>(
      llvm::PowerOf2Ceil(DataLayout().getTypeSize(elementType)));
  for (const Span &span : box) {
    std::optional<int64_t> size = algebra.getUpperBound(span.size);
    if (!size || !bytes.canScale(*size)) {
      total.isBounded = false;
      return 0;
    }
    bytes = bytes * std::max<int64_t>(*size, 0);
  }
  return llvm::alignTo(bytes.getConstantTerm(), kTileAlignment);
}

static bool isOneThread(Operation *loop) {
  return getWorker(loop) == Worker::Thread ||
         getWorker(loop) == Worker::GridThread;
}

void TileCounter::addShared(IndexAlgebra &algebra, Operation *loop,
                            const Box &box, Type elementType) {
  Operation *team = findMappedLoop(loop);
  if (team && isOneThread(team))
    team = findMappedLoop(team->getParentOp());
  total.shared += countCopies(team) * measure(algebra, box, elementType);
}

void TileCounter::addTemporary(IndexAlgebra &algebra, Operation *parent,
                               const Box &box, Type elementType) {
  Operation *owner = findMappedLoop(parent);
  if (!owner)
    return;
  if (isOneThread(owner))
    total.perThread += measure(algebra, box, elementType);
  else if (getWorker(owner) == Worker::Cluster)
    total.isBounded = false;
  else
    addShared(algebra, owner, box, elementType);
}

void TileCounter::addContents(Operation *loop) {
  loop->walk([&](Operation *op) {
    if (!isa<CollectiveOp, tensor::EmptyOp, bufferization::AllocTensorOp>(op))
      return;
    Operation *owner = findMappedLoop(op);
    if (!owner || (isOneThread(owner) && !isa<CollectiveOp>(op)))
      return;
    IndexAlgebra algebra(op->getContext());
    for (Value tensor : op->getResults())
      if (!tensor.use_empty())
        addShared(algebra, op, readWholeBox(algebra, tensor),
                  getElementTypeOrSelf(tensor));
  });
}

double rota::estimateProduct(const IndexAlgebra &algebra,
                             ArrayRef<IndexExpr> factors) {
  double product = 1;
  for (const IndexExpr &factor : factors)
    product *= algebra.estimate(factor);
  return product;
}

double rota::estimateRuns(IndexAlgebra &algebra, Operation *op,
                          Operation *loop) {
  double runs = 1;
  bool isShared = false;
  while (op != loop) {
    op = op->getParentOp();
    // The threads run a collective op once between them.
    if (isShared && getWorker(op))
      continue;
    if (isa<scf::ForOp, scf::ForallOp, CollectiveOp>(op) &&
        !(isShared && isa<CollectiveOp>(op)))
      runs *= estimateProduct(
          algebra, algebra.readTripCounts(cast<LoopLikeOpInterface>(op)));
    isShared |= isa<CollectiveOp>(op);
  }
  return runs;
}

llvm::Error FusionBudget::checkRecompute(Operation *op, double times) const {
  if (maxRecompute == 0 || times <= static_cast<double>(maxRecompute))
    return llvm::Error::success();
  return refuse(
      op->getLoc(),
      llvm::formatv("this op's work would be done about {0:F0} times", times),
      "max_recompute is " + Twine(maxRecompute));
}

llvm::Error FusionBudget::reserve(scf::ForallOp loop, const TileBytes &bytes,
                                  Operation *op) {
  if (sharedBytes == 0)
    return llvm::Error::success();
  if (!bytes.isBounded)
    return refuse(op->getLoc(),
                  "a tile on a GPU needs a constant bound on its size, "
                  "and a block to hold it",
                  "tile the work for blocks first");
  if (bytes.perThread > kMaxThreadBytes)
    return refuse(op->getLoc(),
                  "each thread's tiles would take " + Twine(bytes.perThread) +
                      " bytes",
                  "the limit is " + Twine(kMaxThreadBytes) + " bytes");
  if (bytes.shared == 0)
    return llvm::Error::success();
  auto [entry, isNew] = used.try_emplace(loop.getBody());
  if (isNew) {
    TileCounter contents;
    contents.addContents(loop);
    entry->second = contents.total.shared;
  }
  int64_t total = entry->second + bytes.shared;
  if (total > sharedBytes)
    return refuse(
        op->getLoc(),
        "the tiles would take " + Twine(total) + " bytes of shared memory",
        "the chip's limit is " + Twine(sharedBytes) + " bytes a block");
  entry->second = total;
  return llvm::Error::success();
}
