//===- StreamRelayout.cpp - A tile that bypasses the caches ---------------===//
//
// The tile goes to a small buffer, as one row for each contiguous *span* of its
// writes, and the rows are then streamed out.
//
//===----------------------------------------------------------------------===//

#include "Relayout.h"

#include "rota/Dialect/RelayoutOps.h"
#include "rota/Dialect/StreamOps.h"
#include "rota/Transforms/Indices/IndexBuilder.h"
#include "rota/Transforms/Layout/Relayouts.h"
#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace rota;

static constexpr double kMaxElements = 1 << 20;

llvm::Error rota::checkStreamable(Operation *root) {
  if (llvm::Error refusal = checkBounded(root))
    return refusal;
  if (root->getParentOfType<StreamingOp>())
    return refuse(root->getLoc(), "the tile is streamed already");
  if (!describeRelayout(root).streams)
    return refuse(
        root->getLoc(), "the tile does not write whole runs of a flat buffer",
        "stream a tile of a straightened relayout for which 'streams' holds");
  if (RelayoutEditor(root).countMostPoints() > kMaxElements)
    return refuse(root->getLoc(), "the tile is too large for a buffer",
                  "tile it further");
  return llvm::Error::success();
}

/// Puts a `rota.streaming` around `root`, and around its serial loops if they
/// cannot touch the destination in another way.
static void createScope(RewriterBase &rewriter, Operation *root, Value dest,
                        int64_t leastElements) {
  Operation *scope = root;
  if (dest.hasOneUse() && isa<UpdateOp>(dest.getParentBlock()->getParentOp()))
    while (isa<scf::ForOp>(scope->getParentOp()) &&
           scope->getParentOp()->getNumResults() == 0)
      scope = scope->getParentOp();
  rewriter.setInsertionPoint(scope);
  Location loc = root->getLoc();
  Value size = rewriter.createOrFold<memref::DimOp>(loc, dest, 0);
  auto streaming = StreamingOp::create(
      rewriter, loc,
      rewriter.createOrFold<arith::CmpIOp>(
          loc, arith::CmpIPredicate::sge, size,
          arith::ConstantIndexOp::create(rewriter, loc, leastElements)));
  Block *body = rewriter.createBlock(&streaming.getRegion());
  rewriter.moveOpBefore(scope, body, body->end());
}

Operation *rota::streamRelayout(RewriterBase &rewriter, Operation *root,
                                int64_t leastBytes) {
  RelayoutEditor editor(root);
  IndexAlgebra &algebra = editor.algebra;
  Relayout &relayout = editor.relayout;
  Location loc = editor.loc;
  SmallVector<int64_t> bounds = *editor.getBounds();
  Case write = relayout.writes.front();
  Type element = relayout.nodes.back().type;

  // Both the span and the other loops are laid out from the innermost on.
  SmallVector<size_t> span = editor.findSpan();
  IndexExpr place, length = 1;
  int64_t room = 1;
  for (size_t loop : span) {
    place = place + algebra.multiply(relayout.coordinates[loop], length);
    length = algebra.multiply(length, relayout.sizes[loop]);
    room *= bounds[loop];
  }
  IndexExpr target = write.index[0] - place, source;
  SmallVector<size_t> others;
  for (size_t loop : llvm::reverse(llvm::seq(bounds.size()))) {
    if (llvm::is_contained(span, loop) || relayout.sizes[loop] == 1)
      continue;
    others.push_back(loop);
    source = source + relayout.coordinates[loop] * room;
    room *= bounds[loop];
  }

  createScope(rewriter, root, write.getShaped(),
              leastBytes / getElementBytes(element));
  rewriter.setInsertionPoint(root);
  Value buffer =
      memref::AllocOp::create(rewriter, loc, MemRefType::get(room, element));
  relayout.writes = {{{}, buffer, {source + place}}};
  Operation *tile = editor.build(rewriter, relayout);

  IndexBuilder indices(algebra, rewriter, loc);
  for (size_t loop : llvm::reverse(others)) {
    Value count = indices.build(relayout.sizes[loop]);
    Value zero = indices.build(0);
    auto rows =
        scf::ForOp::create(rewriter, loc, zero, count, indices.build(1));
    indices.bind(relayout.coordinates[loop], rows.getInductionVar());
    rewriter.setInsertionPointToStart(rows.getBody());
  }
  SmallVector<Value> numbers = indices.build({length, source, target});
  StreamOp::create(rewriter, loc, numbers[0], buffer, numbers[1],
                   write.getShaped(), numbers[2]);
  editor.finish(rewriter);
  return tile;
}
