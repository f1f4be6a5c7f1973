//===- StageRelayout.cpp - A transposed tile through a buffer -------------===//
//
// One side of the buffer is accessed in order. On the other, neighbouring
// threads are a line of L elements apart, and their banks repeat after
// lcm(L, the width of all banks). A gap of one bank there keeps them distinct,
// for any L: with 32 floats in a line, this is the usual pitch of 33.
//
//===----------------------------------------------------------------------===//

#include "Relayout.h"

#include "rota/Transforms/ElementBytes.h"
#include "rota/Transforms/Layout/Relayouts.h"
#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

#include <numeric>

using namespace rota;

static constexpr int64_t kBanks = 32, kBankBytes = 4;
static constexpr double kMaxStagedElements = 1 << 24;

llvm::Error rota::checkStageable(Operation *root) {
  if (llvm::Error refusal = checkBounded(root))
    return refusal;
  RelayoutFacts facts = describeRelayout(root);
  if (!facts.transposes)
    return refuse(
        root->getLoc(),
        "no read of the relayout steps less by row than by column",
        "stage a tile of a straightened relayout for which 'transposes' holds");
  if (RelayoutEditor(root).countMostPoints() > kMaxStagedElements)
    return refuse(root->getLoc(), "the tile is too large for a buffer",
                  "tile it further");
  return llvm::Error::success();
}

/// Where the element at `point` of a tile of `bounds` lies in the buffer.
static IndexExpr getPlace(IndexAlgebra &algebra, Index point,
                          SmallVector<int64_t> bounds, Type element) {
  // The lanes that cross the lines should be along a loop of whole warps.
  if (bounds[Rows] * bounds[Run] % kBanks != 0) {
    std::swap(point[Rows], point[Columns]);
    std::swap(bounds[Rows], bounds[Columns]);
  }
  int64_t bytes = std::max<int64_t>(getElementBytes(element), 1);
  int64_t period = std::lcm(bounds[Columns] * bounds[Run],
                            std::max<int64_t>(kBanks * kBankBytes / bytes, 1));
  int64_t gap = std::max(kBankBytes / bytes, bounds[Run]);
  IndexExpr position =
      linearize(algebra, point, llvm::to_vector_of<IndexExpr>(bounds));
  return position + algebra.floorDiv(position, period) * gap;
}

Operation *rota::stageRelayout(RewriterBase &rewriter, Operation *root,
                               SmallVectorImpl<Operation *> &copies) {
  RelayoutEditor editor(root);
  editor.openDest(rewriter);
  Relayout &relayout = editor.relayout;
  SmallVector<int64_t> bounds = *editor.getBounds();
  Index last = llvm::map_to_vector<0>(bounds, [](int64_t bound) {
    return IndexExpr(std::max<int64_t>(bound - 1, 0));
  });

  for (Relayout::Node &node : relayout.nodes) {
    if (!editor.isTransposed(node.cases))
      continue;
    int64_t length =
        getPlace(editor.algebra, last, bounds, node.type).getConstantTerm() + 1;
    Value buffer = memref::AllocOp::create(rewriter, editor.loc,
                                           MemRefType::get(length, node.type));
    Cases staged = {
        {{},
         buffer,
         {getPlace(editor.algebra, relayout.coordinates, bounds, node.type)}}};
    copies.push_back(editor.build(
        rewriter, {relayout.sizes, relayout.coordinates, {node}, staged}));
    node.cases = staged;
  }
  Operation *reader = editor.build(rewriter, relayout);
  editor.finish(rewriter);
  return reader;
}
