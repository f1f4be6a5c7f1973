//===- ReadRelayout.cpp - From ops to a relayout --------------------------===//
//
// The root's index is pulled back through the members. Where it meets an
// elementwise op, it goes on into each operand. So a gather of a computation
// becomes that computation on gathers, and a select puts in the padding.
//
//===----------------------------------------------------------------------===//

#include "Relayout.h"

#include "MapRegions.h"
#include "Members.h"
#include "Move.h"
#include "rota/Dialect/RelayoutOps.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace rota;

/// `cases`, each changed by `edit`.
static Cases mapCases(IndexAlgebra &algebra, Cases cases,
                      function_ref<void(Case &)> edit) {
  llvm::for_each(cases, edit);
  prune(algebra, cases);
  return cases;
}

static void retarget(Case &choice, OpFoldResult target, Index index = {}) {
  choice.target = target;
  choice.index = std::move(index);
}

namespace {
class NodeReader {
public:
  NodeReader(IndexAlgebra &algebra, const SetVector<Operation *> &members,
             Relayout &relayout)
      : algebra(algebra), members(members), nodes(relayout.nodes) {}

  /// Returns the number of the node that has the value of `cases`.
  unsigned read(Type type, const Cases &cases) {
    return choose(type, compose(algebra, cases, [&](const Case &choice) {
                    return pull(choice);
                  }));
  }

private:
  Cases pull(const Case &choice) {
    Operation *op = choice.getShaped().getDefiningOp();
    if (!members.contains(op))
      return {};
    if (std::optional<Move> move = describeMove(algebra, op))
      return move->pull(algebra, choice.index);
    auto gather = dyn_cast<GatherOp>(op);
    if (!gather)
      return {};
    Cases cases = readCases(algebra, op, choice.index);
    for (Case &step : cases)
      if (!step.target && !gather.getDest().getDefiningOp<tensor::EmptyOp>())
        retarget(step, gather.getDest(), choice.index);
    return cases;
  }

  unsigned add(Relayout::Node node) {
    auto *same = llvm::find_if(nodes, [&](const Relayout::Node &other) {
      return other.type == node.type && other.cases == node.cases &&
             other.op == node.op && other.operands == node.operands;
    });
    if (same != nodes.end())
      return same - nodes.begin();
    nodes.push_back(std::move(node));
    return nodes.size() - 1;
  }

  unsigned choose(Type type, const Cases &cases) {
    const auto *computed = llvm::find_if(cases, [&](const Case &choice) {
      Operation *op =
          choice.getShaped() ? choice.getShaped().getDefiningOp() : nullptr;
      return members.contains(op) && isElementwise(op);
    });
    if (computed == cases.end())
      return add({type, cases});

    OpFoldResult tensor = computed->target;
    unsigned value = compute(cast<Value>(tensor), cases);
    Cases others = mapCases(algebra, cases, [&](Case &choice) {
      if (choice.target == tensor)
        retarget(choice, nullptr);
    });
    if (others == Cases(1))
      return value;
    Builder builder(type.getContext());
    Cases isComputed = mapCases(algebra, cases, [&](Case &choice) {
      retarget(choice, builder.getBoolAttr(choice.target == tensor));
    });
    return add({type,
                {},
                nullptr,
                {add({builder.getI1Type(), isComputed}), value,
                 choose(type, others)}});
  }

  /// The value of `tensor` in those of `cases` that read it.
  unsigned compute(Value tensor, const Cases &cases) {
    Cases frame = mapCases(algebra, cases, [&](Case &choice) {
      if (choice.target != OpFoldResult(tensor))
        retarget(choice, nullptr);
    });
    for (const auto &[knownFrame, number] : computed[tensor])
      if (knownFrame == frame)
        return number;

    auto op = tensor.getDefiningOp<linalg::LinalgOp>();
    Relayout::Node node{getElementTypeOrSelf(tensor), {}, op};
    AffineMap toLoops = inversePermutation(op.getIndexingMapsArray().back());
    for (OpOperand &operand : op->getOpOperands()) {
      if (!op.payloadUsesValueFromOperand(&operand))
        continue;
      AffineMap map = op.getMatchingIndexingMap(&operand).compose(toLoops);
      Cases reads = mapCases(algebra, frame, [&](Case &choice) {
        if (choice.target)
          retarget(
              choice, operand.get(),
              llvm::map_to_vector<0>(map.getResults(), [&](AffineExpr expr) {
                return algebra.read(expr, choice.index);
              }));
      });
      if (op.isScalar(&operand))
        reads = {{{}, getPadding(operand.get())}};
      node.operands.push_back(read(getElementTypeOrSelf(operand.get()), reads));
    }
    unsigned number = add(std::move(node));
    computed[tensor].emplace_back(std::move(frame), number);
    return number;
  }

  IndexAlgebra &algebra;
  const SetVector<Operation *> &members;
  SmallVectorImpl<Relayout::Node> &nodes;
  DenseMap<Value, SmallVector<std::pair<Cases, unsigned>>> computed;
};
} // namespace

RelayoutEditor::RelayoutEditor(Operation *root)
    : algebra(root->getContext()), loc(root->getLoc()), root(root),
      dest(cast<DestinationStyleOpInterface>(root).getDpsInits()[0]) {
  SetVector<Operation *> members = findMembers(algebra, root);
  Value domain = isa<ScatterOp>(root) ? root->getOperand(0) : dest;
  relayout.sizes = algebra.readSizes(domain);
  const Index &point = relayout.coordinates =
      createCoordinates(algebra, relayout.sizes);

  Cases reads;
  if (isa<ScatterOp>(root)) {
    reads = {{{}, domain, point}};
    relayout.writes = readCases(algebra, root, point);
  } else if (isa<GatherOp>(root)) {
    reads = readCases(algebra, root, point);
    prune(algebra, reads);
    relayout.writes = reads;
    for (Case &choice : relayout.writes)
      if (choice.target)
        retarget(choice, dest, point);
  } else {
    reads = {{{}, root->getResult(0), point}};
    relayout.writes = {{{}, dest, point}};
  }
  prune(algebra, relayout.writes);
  overwrites = !isa<ScatterOp>(root) && relayout.writes.size() == 1 &&
               !relayout.writesNothing();
  NodeReader(algebra, members, relayout)
      .read(getElementTypeOrSelf(dest), reads);
}
