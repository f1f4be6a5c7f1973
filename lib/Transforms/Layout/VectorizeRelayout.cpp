//===- VectorizeRelayout.cpp - A tile in registers ------------------------===//
//
// The formulas are evaluated at every point of the tile. Points whose indices
// differ by constants, and lie side by side, form a *piece*: one 1-D load or
// store. Each access has its own pieces, and shuffles take the values from
// those of the reads to those of the writes, where the computation happens.
//
// So one method covers runs, transposes, reversals, broadcasts and interleaved
// channels. Where nothing is adjacent, a piece has one lane.
//
//===----------------------------------------------------------------------===//

#include "LaneMasks.h"
#include "Relayout.h"
#include "rota/Dialect/RotaDialect.h"
#include "rota/Transforms/ElementBytes.h"
#include "rota/Transforms/Layout/Relayouts.h"
#include "rota/Transforms/Layout/Shuffles.h"
#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/TypeUtilities.h"

using namespace rota;

static constexpr int64_t kMaxPoints = 4096;
/// Columns that lie a power of two apart would push each other out of L1.
static constexpr int kSecondLevel = 2;
/// A load may span elements that it does not need, up to this far apart.
static constexpr int64_t kMaxLoadStep = 4;

llvm::Error rota::checkVectorizable(Operation *root, int64_t lanes) {
  if (llvm::Error refusal = checkBounded(root))
    return refusal;
  if (lanes < 1)
    return refuse(root->getLoc(), "a vector needs at least one lane");
  RelayoutEditor editor(root);
  if (editor.countMostPoints() > kMaxPoints)
    return refuse(root->getLoc(),
                  "the tile has more than " + Twine(kMaxPoints) + " elements",
                  "tile it further");
  if (!describeRelayout(root).vectorizes)
    return refuse(root->getLoc(),
                  "vectors cannot hold its elements as memory does",
                  "the elements must be numbers of whole bytes");
  const Case *write = findAccess(editor.relayout.writes);
  if (write && write->index.empty() && !canFlatten(write->getShaped()))
    return refuse(root->getLoc(), "it writes a view of rank 0");
  return llvm::Error::success();
}

namespace {
struct Piece {
  Index start;
  /// The points, and the lane of each.
  SmallVector<size_t> points = {};
  SmallVector<int64_t> lanes = {};

  int64_t getLength() const { return lanes.back() + 1; }
};
using Pieces = SmallVector<Piece, 0>;

/// An access at each point of the tile.
using Points = SmallVector<Cases, 0>;

class Vectorizer {
public:
  Vectorizer(RelayoutEditor &editor, OpBuilder &builder, int64_t maxLanes,
             int64_t bytesAhead)
      : relayout(editor.relayout), algebra(editor.algebra), builder(builder),
        loc(editor.loc), maxLanes(maxLanes), bytesAhead(bytesAhead),
        indices(algebra, builder, loc), masks(indices, builder, loc),
        shuffler(builder, loc) {
    SmallVector<int64_t> bounds = *editor.getBounds();
    SmallVector<int64_t> strides = computeStrides(bounds);
    for (int64_t number : llvm::seq(computeProduct(bounds))) {
      Index point =
          llvm::to_vector_of<IndexExpr, 0>(mlir::delinearize(number, strides));
      atPoint.emplace_back(algebra, relayout.coordinates, point);
      Index &tests = inTile.emplace_back();
      for (auto [size, coordinate] : llvm::zip_equal(relayout.sizes, point))
        if (!size.getConstant())
          tests.push_back(size - 1 - coordinate);
    }
  }

  void run() {
    const Case *main = findAccess(relayout.writes);
    if (!main || atPoint.empty())
      return;
    Points writes = evaluate(relayout.writes);
    layout =
        cutPieces(writes, main - relayout.writes.begin(), /*isExact=*/true);

    SmallVector<SmallVector<Value>> values(layout.size());
    for (const Relayout::Node &node : relayout.nodes) {
      SmallVector<Value> read =
          node.cases.empty() ? SmallVector<Value>() : buildRead(node);
      for (auto [number, known] : llvm::enumerate(values))
        known.push_back(read.empty() ? compute(node, known, layout[number])
                                     : read[number]);
    }
    SmallVector<Lane> written(atPoint.size());
    for (auto [piece, known] : llvm::zip_equal(layout, values))
      record(piece, known.back(), written);
    for (auto [chosen, choice] : llvm::enumerate(relayout.writes))
      if (choice.target)
        for (const Piece &piece : cutPieces(writes, chosen, /*isExact=*/true))
          buildStore(writes, chosen, piece, collect(piece, written));
  }

private:
  Points evaluate(const Cases &access) {
    return llvm::map_to_vector<0>(atPoint, [&](Substitution &at) {
      Cases cases = access;
      forEachFormula(cases, [&](IndexExpr &expr) { expr = at(expr); });
      return cases;
    });
  }

  /// If `isExact`, each lane of a piece has exactly one point.
  Pieces cutPieces(const Points &access, size_t chosen, bool isExact) const {
    // A line is the points whose indices differ only in the last constant.
    std::unordered_map<Index, size_t, HashIndex> numbers;
    SmallVector<SmallVector<std::pair<int64_t, size_t>>> lines;
    for (auto [point, cases] : llvm::enumerate(access)) {
      Index line = cases[chosen].index;
      int64_t offset = line.empty() ? 0 : line.back().getConstantTerm();
      if (!line.empty())
        line.back() = line.back() - offset;
      size_t number = numbers.try_emplace(line, lines.size()).first->second;
      lines.resize(numbers.size());
      lines[number].emplace_back(offset, point);
    }

    Pieces pieces;
    for (auto &line : lines) {
      llvm::sort(line);
      std::optional<int64_t> start;
      for (auto [offset, point] : line) {
        int64_t step = start ? offset - *start - pieces.back().lanes.back() : 0;
        if (!start || offset - *start >= maxLanes ||
            (isExact ? step != 1 : step > kMaxLoadStep)) {
          pieces.push_back({access[point][chosen].index});
          start = offset;
        }
        pieces.back().points.push_back(point);
        pieces.back().lanes.push_back(offset - *start);
      }
    }
    return pieces;
  }

  /// The points of `piece` at which the conditions of one case hold.
  Value buildHolds(const Points &access, size_t number, const Piece &piece) {
    return masks.buildAll(llvm::map_to_vector(piece.points, [&](size_t point) {
      return ArrayRef(access[point][number].conditions);
    }));
  }

  /// The points of `piece` that are in the tile, and that take the case.
  Value buildMask(const Points &access, size_t chosen, const Piece &piece) {
    Value mask = masks.buildAll(llvm::map_to_vector(
        piece.points, [&](size_t point) { return ArrayRef(inTile[point]); }));
    for (size_t earlier : llvm::seq(chosen))
      mask =
          masks.intersect(mask, masks.invert(buildHolds(access, earlier, piece),
                                             piece.getLength()));
    return masks.intersect(mask, buildHolds(access, chosen, piece));
  }

  static void record(const Piece &piece, Value vector,
                     MutableArrayRef<Lane> byPoint) {
    for (auto [point, lane] : llvm::zip_equal(piece.points, piece.lanes))
      byPoint[point] = {vector, lane};
  }

  Value collect(const Piece &piece, ArrayRef<Lane> byPoint) {
    return shuffler.collect(llvm::map_to_vector(
        piece.points, [&](size_t point) { return byPoint[point]; }));
  }

  Value broadcast(Value value, const Piece &piece) {
    if (isa<VectorType>(value.getType()))
      return value;
    return vector::BroadcastOp::create(
        builder, loc, VectorType::get(piece.getLength(), value.getType()),
        value);
  }

  Value buildLoad(const Points &access, size_t chosen, const Piece &piece) {
    Value source = access[0][chosen].getShaped();
    auto type =
        VectorType::get(piece.getLength(), getElementTypeOrSelf(source));
    auto load = vector::TransferReadOp::create(
        builder, loc,
        piece.start.empty() ? VectorType::get({}, type.getElementType()) : type,
        source, indices.build(piece.start),
        /*padding=*/std::nullopt,
        SmallVector<bool>(piece.start.empty() ? 0 : 1, true));
    if (piece.start.empty())
      return vector::BroadcastOp::create(builder, loc, type, load);
    setMask(load, access, chosen, piece);
    if (bytesAhead != 0 && !load.getMask() && piece.getLength() > 1 &&
        isa<TensorType>(source.getType())) {
      Index ahead = piece.start;
      ahead.back() =
          ahead.back() + bytesAhead / getElementBytes(type.getElementType());
      PrefetchOp::create(builder, loc, source, indices.build(ahead),
                         kSecondLevel);
    }
    return load;
  }

  void buildStore(const Points &access, size_t chosen, const Piece &piece,
                  Value value) {
    setMask(vector::TransferWriteOp::create(
                builder, loc, value, access[0][chosen].getShaped(),
                indices.build(piece.start), ArrayRef(true)),
            access, chosen, piece);
  }

  template <typename Transfer>
  void setMask(Transfer transfer, const Points &access, size_t chosen,
               const Piece &piece) {
    OpBuilder::InsertionGuard guard(builder);
    builder.setInsertionPoint(transfer);
    if (Value mask = buildMask(access, chosen, piece))
      transfer.getMaskMutable().assign(mask);
  }

  /// The value of one case, in each piece of `layout`.
  SmallVector<Value> buildCase(const Points &access, size_t chosen) {
    const Case &choice = access[0][chosen];
    if (!choice.getShaped()) {
      auto constant = dyn_cast<Attribute>(choice.target);
      Value scalar = constant ? indices.buildConstant(cast<TypedAttr>(constant))
                              : cast<Value>(choice.target);
      return llvm::map_to_vector(
          layout, [&](const Piece &piece) { return broadcast(scalar, piece); });
    }
    bool isMasked = access[0].size() > 1 || !inTile[0].empty();
    SmallVector<Lane> loaded(atPoint.size());
    for (const Piece &piece : cutPieces(access, chosen, /*isExact=*/isMasked))
      record(piece, buildLoad(access, chosen, piece), loaded);
    return llvm::map_to_vector(
        layout, [&](const Piece &piece) { return collect(piece, loaded); });
  }

  SmallVector<Value> buildRead(const Relayout::Node &node) {
    Points access = evaluate(node.cases);
    SmallVector<Value> values(layout.size());
    for (size_t chosen : llvm::reverse(llvm::seq(node.cases.size()))) {
      if (!node.cases[chosen].target)
        continue;
      for (auto [value, own, piece] :
           llvm::zip_equal(values, buildCase(access, chosen), layout)) {
        Value holds = value ? buildHolds(access, chosen, piece) : nullptr;
        value = holds ? arith::SelectOp::create(builder, loc, holds, own, value)
                      : own;
      }
    }
    for (auto [value, piece] : llvm::zip_equal(values, layout))
      if (!value)
        value = ub::PoisonOp::create(
            builder, loc, VectorType::get(piece.getLength(), node.type));
    return values;
  }

  Value compute(const Relayout::Node &node, ArrayRef<Value> values,
                const Piece &piece) {
    auto clone = [&](Operation *op, ValueRange operands) -> ValueRange {
      Operation *copy = builder.clone(*op);
      if (operands.empty())
        return copy->getResults();
      OpBuilder::InsertionGuard guard(builder);
      builder.setInsertionPoint(copy);
      copy->setOperands(llvm::map_to_vector(
          operands, [&](Value operand) { return broadcast(operand, piece); }));
      for (Value result : copy->getResults())
        result.setType(VectorType::get(piece.getLength(), result.getType()));
      return copy->getResults();
    };
    return broadcast(buildComputation(builder, loc, node, values, clone),
                     piece);
  }

  const Relayout &relayout;
  IndexAlgebra &algebra;
  OpBuilder &builder;
  Location loc;
  int64_t maxLanes, bytesAhead;
  IndexBuilder indices;
  LaneMasks masks;
  Shuffler shuffler;
  SmallVector<Substitution, 0> atPoint;
  /// For each point, the conditions under which a dynamic tile has it.
  SmallVector<Index, 0> inTile;
  /// The pieces in which the nodes are computed.
  Pieces layout;
};
} // namespace

void rota::vectorizeRelayout(RewriterBase &rewriter, Operation *root,
                             int64_t lanes, int64_t bytesAhead) {
  RelayoutEditor editor(root);
  editor.openDest(rewriter);
  Vectorizer(editor, rewriter, lanes, bytesAhead).run();
  editor.finish(rewriter);
}
