//===- SplitInterior.cpp - Tiles that need no test ------------------------===//
//
// Most tiles are full, lie within one case of each access, and cross no place
// where a quotient jumps. For those, every formula is linear:
//
//   x[(o + i) / 50 * 64 + (o + i) % 50]    =>    x[14 * (o / 50) + o + i]
//
// A linear formula is least and greatest at corners of the tile, so a few
// comparisons tell whether a tile is one of them.
//
//===----------------------------------------------------------------------===//

#include "Relayout.h"

#include "rota/Transforms/Indices/IndexBuilder.h"
#include "rota/Transforms/Layout/Relayouts.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace rota;

/// Each source of a concat gets a version, up to this many.
static constexpr size_t kMaxVersions = 16;

namespace {
/// A relayout, and the conditions under which it can take the tile's place.
struct Version {
  Relayout relayout;
  Index tests = {};

  /// The least value of `expr` in the tile, if it is linear.
  std::optional<IndexExpr> getLeast(IndexAlgebra &algebra,
                                    const IndexExpr &expr) const {
    IndexExpr least = expr;
    for (auto [coordinate, size] :
         llvm::zip_equal(relayout.coordinates, relayout.sizes)) {
      std::optional<IndexExpr> stride = algebra.getStride(expr, coordinate);
      if (!stride)
        return std::nullopt;
      least = least - algebra.multiply(*stride, coordinate) +
              algebra.min({0, algebra.multiply(*stride, size - 1)});
    }
    return least;
  }

  /// Has each quotient keep its value throughout the tile, where that can be.
  void freezeQuotients(IndexAlgebra &algebra) {
    auto freeze = [&](const IndexExpr &a, const IndexExpr &b) {
      std::optional<IndexExpr> least = getLeast(algebra, a),
                               negated = getLeast(algebra, 0 - a);
      if (!least || !negated || getLeast(algebra, b) != b ||
          algebra.isAtMost(b, 0 - *negated - *least))
        return algebra.floorDiv(a, b);
      IndexExpr quotient = algebra.floorDiv(*least, b);
      if (*negated + *least != 0)
        tests.append({b - 1, algebra.multiply(quotient + 1, b) - 1 + *negated});
      return quotient;
    };
    Substitution frozen(algebra, relayout.coordinates, relayout.coordinates,
                        freeze);
    for (Cases *access : relayout.getAccesses())
      forEachFormula(*access, [&](IndexExpr &expr) { expr = frozen(expr); });
  }

  /// Has the whole tile take `access[chosen]`, as far as its conditions are
  /// linear. The algebra assumes that from now on.
  void decide(IndexAlgebra &algebra, Cases &access, size_t chosen) {
    auto require = [&](const IndexExpr &condition) {
      std::optional<IndexExpr> least = getLeast(algebra, condition);
      if (least) {
        tests.push_back(*least);
        algebra.assume(condition);
      }
      return least.has_value();
    };
    llvm::erase_if(access[chosen].conditions, require);
    // Of an earlier case, the last condition is the one that sets it apart.
    Cases left;
    for (Case &earlier : MutableArrayRef(access).take_front(chosen))
      if (llvm::none_of(earlier.conditions,
                        [&](const IndexExpr &condition) {
                          return algebra.isAtMost(condition, -1);
                        }) &&
          (earlier.conditions.empty() ||
           !require(-1 - earlier.conditions.back())))
        left.push_back(earlier);
    llvm::append_range(left, llvm::drop_begin(access, chosen));
    access = std::move(left);
    prune(algebra, access);
  }

  /// Drops the tests that always pass. Returns whether the rest can.
  bool simplifyTests(IndexAlgebra &algebra) {
    Cases outcome = {
        {tests, UnitAttr::get(relayout.nodes.back().type.getContext())}, {}};
    prune(algebra, outcome);
    tests = outcome.front().conditions;
    return !outcome.front().target.isNull();
  }
};
} // namespace

/// A version for each case of the access that has the most, but for padding.
static SmallVector<Version, 0> findVersions(IndexAlgebra &algebra,
                                            Version full) {
  SmallVector<Cases *> accesses = full.relayout.getAccesses();
  size_t lead = 0;
  for (auto [number, access] : llvm::enumerate(accesses))
    if (accesses[0]->size() == 1 && findAccess(*access) &&
        access->size() > accesses[lead]->size())
      lead = number;

  SmallVector<Version, 0> versions;
  for (auto [chosen, choice] : llvm::enumerate(*accesses[lead])) {
    if ((lead != 0 && !choice.getShaped()) || versions.size() == kMaxVersions)
      continue;
    Version version = full;
    {
      IndexAlgebra::FactScope scope(algebra);
      version.decide(algebra, *version.relayout.getAccesses()[lead], chosen);
      for (Cases *access : version.relayout.getAccesses()) {
        prune(algebra, *access);
        if (const Case *main = findAccess(*access);
            main && !version.relayout.writesNothing())
          version.decide(algebra, *access, main - access->begin());
      }
      for (Cases *access : version.relayout.getAccesses())
        prune(algebra, *access);
    }
    // One that still divides would only double the code.
    if (version.relayout.isLinear(algebra) && version.simplifyTests(algebra))
      versions.push_back(std::move(version));
  }
  return versions;
}

void rota::splitInterior(RewriterBase &rewriter, Operation *root,
                         SmallVectorImpl<Operation *> &interior,
                         SmallVectorImpl<Operation *> &border) {
  RelayoutEditor editor(root);
  IndexAlgebra &algebra = editor.algebra;
  editor.openDest(rewriter);
  Index bounds = llvm::to_vector_of<IndexExpr, 0>(*editor.getBounds());
  Version full{editor.reindex(editor.relayout, bounds,
                              [](const Index &point) { return point; })};
  for (auto [size, bound] : llvm::zip_equal(editor.relayout.sizes, bounds))
    full.tests.push_back(size - bound);
  full.freezeQuotients(algebra);

  for (const Version &version : findVersions(algebra, full)) {
    scf::IfOp branch;
    if (!version.tests.empty()) {
      Value passes =
          IndexBuilder(algebra, rewriter, editor.loc).buildTest(version.tests);
      branch = scf::IfOp::create(rewriter, editor.loc, passes,
                                 /*withElseRegion=*/true);
      rewriter.setInsertionPoint(branch.thenYield());
    }
    if (!version.relayout.writesNothing())
      interior.push_back(editor.build(rewriter, version.relayout));
    if (!branch)
      return editor.finish(rewriter);
    rewriter.setInsertionPoint(branch.elseYield());
  }
  border.push_back(editor.build(rewriter, editor.relayout));
  editor.finish(rewriter);
}
