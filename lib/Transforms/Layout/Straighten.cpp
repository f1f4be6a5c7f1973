//===- Straighten.cpp - Loops that follow memory --------------------------===//
//
// The shape of a relayout's result says little about how it walks memory. With
// every tensor flat, the loops are chosen anew:
//
//   1. split a loop where that removes a division
//        x[32 * (j / 32) * 4000 + j % 32]    =>    x[128000 * j1 + j0]
//      and where the periods do not fill the loop, skip the points outside it
//   2. merge two loops that step through every tensor as one would
//   3. sort the loops into planes, rows, columns and the run
//
//===----------------------------------------------------------------------===//

#include "Relayout.h"

#include "rota/Transforms/Layout/Relayouts.h"

using namespace rota;

namespace {
class Straightener {
public:
  explicit Straightener(RelayoutEditor &editor)
      : editor(editor), algebra(editor.algebra), relayout(editor.relayout) {}

  void flattenReads(OpBuilder &builder) {
    DenseMap<Value, Value> views;
    for (Relayout::Node &node : relayout.nodes) {
      for (Case &choice : node.cases) {
        Value shaped = choice.getShaped();
        if (!shaped || !canFlatten(shaped))
          continue;
        Value &view = views[shaped];
        if (!view)
          view = buildFlatView(builder, editor.loc, shaped);
        choice.index = {
            linearize(algebra, choice.index, algebra.readSizes(shaped))};
        choice.target = view;
      }
    }
  }

  /// Returns whether there was a loop to split.
  bool splitOneLoop(bool mayBeRagged) {
    auto quotients = findQuotients(relayout);
    for (const auto &[numerator, divisor] : quotients) {
      for (size_t loop : getLongLoops()) {
        std::optional<Relayout> parts =
            mayBeRagged ? splitRagged(loop, numerator, divisor)
                        : splitEvenly(loop, numerator, divisor);
        if (parts && findQuotients(*parts).size() < quotients.size()) {
          relayout = std::move(*parts);
          return true;
        }
      }
    }
    return false;
  }

  /// Returns whether there were two loops to merge. The outer one stays, with
  /// the size 1.
  bool mergeTwoLoops() {
    for (size_t outer : getLongLoops()) {
      for (size_t inner : getLongLoops()) {
        if (outer == inner || !stepAsOne(outer, inner))
          continue;
        Index sizes = relayout.sizes;
        sizes[inner] = algebra.multiply(sizes[outer], sizes[inner]);
        sizes[outer] = 1;
        relayout = editor.reindex(relayout, sizes,
                                  [](const Index &point) { return point; });
        return true;
      }
    }
    return false;
  }

  void sortLoops() {
    SmallVector<double> writes =
        editor.estimateStrides(relayout, relayout.writes);
    SmallVector<size_t> left = getLongLoops();
    llvm::sort(left, [&](size_t a, size_t b) {
      return std::pair(writes[a], b) > std::pair(writes[b], a);
    });
    SmallVector<double> reads = findMainRead(left);

    std::array<SmallVector<size_t>, Run + 1> roles;
    if (!left.empty() &&
        findClosest(reads, left).value_or(left.back()) == left.back())
      roles[Run] = {left.pop_back_val()};
    if (!left.empty())
      roles[Columns] = {left.pop_back_val()};
    if (!left.empty()) {
      roles[Rows] = {findClosest(reads, left).value_or(left.back())};
      llvm::erase(left, roles[Rows][0]);
    }
    roles[Planes] = left;

    auto getSizes = [&](ArrayRef<size_t> loops) {
      return llvm::map_to_vector(
          loops, [&](size_t loop) { return relayout.sizes[loop]; });
    };
    auto sizes = llvm::map_to_vector(roles, [&](ArrayRef<size_t> loops) {
      return algebra.multiply(getSizes(loops));
    });
    relayout = editor.reindex(relayout, sizes, [&](const Index &point) {
      Index old(relayout.sizes.size());
      for (auto [loops, position] : llvm::zip_equal(roles, point))
        for (auto [loop, digit] : llvm::zip_equal(
                 loops, delinearize(algebra, position, getSizes(loops))))
          old[loop] = digit;
      return old;
    });
  }

private:
  SmallVector<size_t> getLongLoops() const {
    return llvm::filter_to_vector(
        llvm::seq(relayout.sizes.size()),
        [&](size_t loop) { return relayout.sizes[loop] != 1; });
  }

  /// The operands of the divisions that depend on the loops, innermost first.
  SmallVector<std::pair<IndexExpr, IndexExpr>, 0> findQuotients(Relayout &in) {
    SmallVector<std::pair<IndexExpr, IndexExpr>, 0> quotients;
    Substitution visit(algebra, in.coordinates, in.coordinates,
                       [&](const IndexExpr &a, const IndexExpr &b) {
                         quotients.emplace_back(a, b);
                         return algebra.floorDiv(a, b);
                       });
    for (Cases *access : in.getAccesses())
      forEachFormula(*access, [&](IndexExpr &expr) { visit(expr); });
    return quotients;
  }

  /// The outer part becomes the last loop. The first period starts `phase`
  /// before the loop does.
  Relayout split(size_t loop, const IndexExpr &periods, const IndexExpr &period,
                 const IndexExpr &phase = 0) {
    Index sizes = relayout.sizes;
    sizes[loop] = period;
    sizes.push_back(periods);
    return editor.reindex(relayout, sizes, [&](Index point) {
      IndexExpr outer = point.pop_back_val();
      point[loop] = point[loop] + algebra.multiply(outer, period) - phase;
      return point;
    });
  }

  /// Splits `loop` into the periods of `numerator / divisor`, if they fill it.
  std::optional<Relayout> splitEvenly(size_t loop, const IndexExpr &numerator,
                                      const IndexExpr &divisor) {
    std::optional<IndexExpr> stride =
        algebra.getStride(numerator, relayout.coordinates[loop]);
    if (stride && algebra.isAtMost(*stride, -1))
      stride = 0 - *stride;
    std::optional<IndexExpr> period =
        stride ? algebra.divideExactly(divisor, *stride) : std::nullopt;
    std::optional<IndexExpr> periods =
        period ? algebra.divideExactly(relayout.sizes[loop], *period)
               : std::nullopt;
    if (!periods || period == 1 || periods == 1)
      return std::nullopt;
    return split(loop, *periods, *period);
  }

  /// Likewise, where the first and the last period reach past the loop's ends.
  std::optional<Relayout> splitRagged(size_t loop, const IndexExpr &numerator,
                                      const IndexExpr &period) {
    IndexExpr size = relayout.sizes[loop],
              start = numerator - relayout.coordinates[loop];
    auto isFixed = [&](const IndexExpr &coordinate) {
      return algebra.getStride(start, coordinate) == 0 &&
             algebra.getStride(period, coordinate) == 0;
    };
    // With periods of 0 there would be no points, but there may be padding.
    bool pads = llvm::any_of(relayout.getAccesses(),
                             [](Cases *access) { return access->size() > 1; });
    if (!llvm::all_of(relayout.coordinates, isFixed) ||
        algebra.estimate(period) > algebra.estimate(size) ||
        (pads && !algebra.isAtMost(1, period)))
      return std::nullopt;

    IndexExpr phase = algebra.mod(start, period);
    Relayout parts =
        split(loop, algebra.ceilDiv(size + phase, period), period, phase);
    IndexExpr point = parts.coordinates[loop] +
                      algebra.multiply(parts.coordinates.back(), period) -
                      phase;
    for (Cases *access : parts.getAccesses()) {
      if (!findAccess(*access))
        continue;
      for (Case &choice : *access)
        choice.conditions.insert(choice.conditions.begin(),
                                 {point, size - 1 - point});
      access->emplace_back();
      prune(algebra, *access);
    }
    return parts;
  }

  /// Whether each formula depends on the two only through their linearization.
  bool stepAsOne(size_t outer, size_t inner) {
    Index pair = {relayout.coordinates[outer], relayout.coordinates[inner]};
    Index sizes = {relayout.sizes[outer], relayout.sizes[inner]};
    IndexExpr joint = algebra.createCoordinate(algebra.multiply(sizes));
    Substitution toJoint(algebra, pair, {0, joint});
    Substitution back(algebra, joint, linearize(algebra, pair, sizes));
    bool agree = true;
    for (Cases *access : relayout.getAccesses())
      forEachFormula(*access, [&](IndexExpr &expr) {
        agree = agree && back(toJoint(expr)) == expr;
      });
    return agree;
  }

  /// Of `loops`, the last one with the least stride that is not 0.
  static std::optional<size_t> findClosest(ArrayRef<double> strides,
                                           ArrayRef<size_t> loops) {
    std::optional<size_t> closest;
    for (size_t loop : loops)
      if (strides[loop] != 0 &&
          (!closest || strides[loop] <= strides[*closest]))
        closest = loop;
    return closest;
  }

  /// The strides of a read that crosses the writes, whose closest loop is the
  /// last of `loops`. Else those of the read that moves with the most loops.
  SmallVector<double> findMainRead(ArrayRef<size_t> loops) {
    SmallVector<double> main(relayout.sizes.size(), 0);
    for (const Relayout::Node &node : relayout.nodes) {
      SmallVector<double> strides =
          editor.estimateStrides(relayout, node.cases);
      if (loops.empty() || strides[loops.back()] == 0)
        continue;
      if (findClosest(strides, loops) != loops.back())
        return strides;
      if (llvm::count(strides, 0) < llvm::count(main, 0))
        main = strides;
    }
    return main;
  }

  RelayoutEditor &editor;
  IndexAlgebra &algebra;
  Relayout &relayout;
};
} // namespace

Operation *rota::straightenRelayout(RewriterBase &rewriter, Operation *root) {
  RelayoutEditor editor(root);
  Straightener straightener(editor);
  rewriter.setInsertionPoint(root);
  straightener.flattenReads(rewriter);
  editor.openDest(rewriter, /*flatten=*/true);
  while (straightener.splitOneLoop(/*mayBeRagged=*/false) ||
         straightener.mergeTwoLoops() ||
         straightener.splitOneLoop(/*mayBeRagged=*/true))
    continue;
  straightener.sortLoops();
  Operation *straight = editor.build(rewriter, editor.relayout);
  editor.finish(rewriter);
  return straight;
}
