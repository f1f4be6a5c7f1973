//===- ScatterParts.cpp - A scatter, part by part -------------------------===//

#include "rota/Transforms/Layout/ScatterParts.h"

#include "Chains.h"
#include "Members.h"
#include "Relayout.h"
#include "rota/Transforms/Layout/Relayouts.h"
#include "rota/Transforms/Refusal.h"

using namespace rota;

SetVector<Operation *> rota::getRelayoutOps(ScatterOp scatter) {
  IndexAlgebra algebra(scatter.getContext());
  return findMembers(algebra, scatter);
}

/// Follows `whole` to the scatter. An elementwise op is as large as its
/// operands by definition, even where nothing else shows that.
static llvm::Error checkFlow(IndexAlgebra &algebra, ScatterOp scatter,
                             Value whole) {
  SetVector<Operation *> members = findMembers(algebra, scatter);
  SetVector<Operation *> reached;
  reached.insert(whole.getDefiningOp());
  for (size_t next = 0; next < reached.size(); ++next)
    for (OpOperand *use : Chains::getElementUses(reached[next])) {
      Operation *user = use->getOwner();
      if (use == &scatter->getOpOperand(0) || isOpTriviallyDead(user))
        continue;
      if (user == scatter || !members.contains(user))
        return refuse(user->getLoc(), "this op needs the whole tensor too",
                      "only the scatter's relayout may read it");
      if (!isElementwise(user) && algebra.readSizes(user->getResult(0)) !=
                                      algebra.readSizes(use->get()))
        return refuse(user->getLoc(),
                      "this op changes the shape before the scatter",
                      "fold it in with transform.rota.combine_result_layouts");
      reached.insert(user);
    }
  return llvm::Error::success();
}

llvm::Error rota::checkScattersByParts(ScatterOp scatter, Value whole) {
  if (llvm::Error refusal = checkRelayout(scatter))
    return refusal;
  RelayoutEditor editor(scatter);
  if (llvm::Error refusal = checkFlow(editor.algebra, scatter, whole))
    return refusal;

  const Relayout &relayout = editor.relayout;
  bool isRead = false;
  for (const Relayout::Node &node : relayout.nodes)
    for (const Case &choice : node.cases) {
      if (choice.getShaped() != whole)
        continue;
      if (choice.index != relayout.coordinates)
        return refuse(scatter.getLoc(),
                      "the elements move or repeat before the scatter",
                      "only elementwise ops with identity maps may come first");
      isRead = true;
    }
  if (!isRead)
    return refuse(scatter.getLoc(), "the scatter does not need the elements");
  return llvm::Error::success();
}

void rota::scatterByParts(RewriterBase &rewriter, ScatterOp scatter,
                          Value whole, ArrayRef<TensorPart> parts,
                          Operation *place) {
  RelayoutEditor editor(scatter);
  IndexAlgebra &algebra = editor.algebra;
  // Inside the loop, nothing would show any more that the buffer is dense.
  editor.openDest(rewriter,
                  /*flatten=*/isa<TensorType>(scatter.getDest().getType()));
  // The scatter's place outlasts it only as the op that follows.
  if (rewriter.getInsertionPoint() == scatter->getIterator())
    rewriter.setInsertionPointAfter(scatter);

  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(place);
  for (auto [slice, value] : parts) {
    SmallVector<IndexExpr> offsets = algebra.read(slice.getMixedOffsets()),
                           strides = algebra.read(slice.getMixedStrides());
    Relayout part = editor.reindex(
        editor.relayout, algebra.readSizes(value), [&](Index point) {
          for (auto [index, offset, stride] :
               llvm::zip_equal(point, offsets, strides))
            index = offset + algebra.multiply(index, stride);
          return point;
        });
    for (Relayout::Node &node : part.nodes)
      for (Case &choice : node.cases)
        if (choice.getShaped() == whole)
          choice = {choice.conditions, value, part.coordinates};
    editor.build(rewriter, part);
  }
  editor.finish(rewriter);
}
