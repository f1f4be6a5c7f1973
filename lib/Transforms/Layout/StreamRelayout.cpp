//===- StreamRelayout.cpp - A tile that bypasses the caches ---------------===//
//
// The tile goes to a small buffer, as one row for each contiguous *span* of its
// writes, and the rows are then streamed out.
//
//===----------------------------------------------------------------------===//

#include "Relayout.h"

#include "rota/Dialect/RelayoutOps.h"
#include "rota/Dialect/StreamOps.h"
#include "rota/Transforms/ElementBytes.h"
#include "rota/Transforms/Indices/IndexBuilder.h"
#include "rota/Transforms/Layout/Relayouts.h"
#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace rota;

static constexpr double kMaxStreamedElements = 1 << 20;

namespace {
struct Span {
  /// Innermost first.
  SmallVector<size_t> loops;
  /// Where a point lies in its span.
  IndexExpr place;
  IndexExpr length = 1;
  /// The part that is written. It may end before it begins.
  IndexExpr begin, end;
};
} // namespace

/// Narrows `span` to where `condition` holds. Fails if that is no one stretch.
static bool clip(RelayoutEditor &editor, Span &span,
                 const IndexExpr &condition) {
  IndexAlgebra &algebra = editor.algebra;
  auto isUniform = [&](const IndexExpr &expr) {
    return llvm::all_of(span.loops, [&](size_t loop) {
      return algebra.getStride(expr, editor.relayout.coordinates[loop]) == 0;
    });
  };
  if (isUniform(condition - span.place))
    span.begin = algebra.max({span.begin, span.place - condition});
  else if (isUniform(condition + span.place))
    span.end = algebra.min({span.end, condition + span.place + 1});
  else if (isUniform(condition))
    span.end =
        algebra.min({span.end, algebra.multiply(condition + 1, span.length)});
  else
    return false;
  return true;
}

static std::optional<Span> findSpan(RelayoutEditor &editor) {
  IndexAlgebra &algebra = editor.algebra;
  const Relayout &relayout = editor.relayout;
  const Case &write = relayout.writes.front();
  if (write.index.size() != 1 ||
      !isa<MemRefType>(write.getShaped().getType()) ||
      findAccess(Cases(llvm::drop_begin(relayout.writes))))
    return std::nullopt;
  auto strides = llvm::map_to_vector(
      relayout.coordinates, [&](const IndexExpr &coordinate) {
        return algebra.getStride(write.index[0], coordinate);
      });
  if (llvm::is_contained(strides, std::nullopt))
    return std::nullopt;

  Span span;
  while (span.length != 0 && llvm::is_contained(strides, span.length)) {
    size_t loop = llvm::find(strides, span.length) - strides.begin();
    strides[loop] = 0;
    span.loops.push_back(loop);
    span.place =
        span.place + algebra.multiply(relayout.coordinates[loop], span.length);
    span.length = algebra.multiply(span.length, relayout.sizes[loop]);
  }
  span.end = span.length;
  if (span.loops.empty() ||
      !llvm::all_of(write.conditions, [&](const IndexExpr &condition) {
        return clip(editor, span, condition);
      }))
    return std::nullopt;
  return span;
}

bool rota::writesSpans(RelayoutEditor &editor) {
  return findSpan(editor).has_value();
}

llvm::Error rota::checkStreamable(Operation *root) {
  if (llvm::Error refusal = checkBounded(root))
    return refusal;
  if (root->getParentOfType<StreamingOp>())
    return refuse(root->getLoc(), "the tile is streamed already");
  if (!describeRelayout(root).streams)
    return refuse(
        root->getLoc(), "the tile does not write whole runs of a flat buffer",
        "stream a tile of a straightened relayout for which 'streams' holds");
  if (RelayoutEditor(root).countMostPoints() > kMaxStreamedElements)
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

  // The buffer has room for a whole span at each point of the other loops.
  Span span = *findSpan(editor);
  int64_t room = 1;
  for (size_t loop : span.loops)
    room *= bounds[loop];
  IndexExpr target = write.index[0] - span.place, source;
  SmallVector<size_t> others;
  for (size_t loop : llvm::reverse(llvm::seq(bounds.size()))) {
    if (llvm::is_contained(span.loops, loop) || relayout.sizes[loop] == 1)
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
  relayout.writes = {{{}, buffer, {source + span.place}}};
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
  SmallVector<Value> numbers =
      indices.build({algebra.max({span.end - span.begin, 0}),
                     source + span.begin, target + span.begin});
  StreamOp::create(rewriter, loc, numbers[0], buffer, numbers[1],
                   write.getShaped(), numbers[2]);
  editor.finish(rewriter);
  return tile;
}
