//===- Relayout.cpp - Calculating with relayouts --------------------------===//

#include "Relayout.h"

#include "MapRegions.h"
#include "rota/Transforms/ElementBytes.h"
#include "rota/Transforms/Layout/Relayouts.h"
#include "rota/Transforms/Refusal.h"

#include <numeric>

using namespace rota;

static constexpr int64_t kLongestRun = 1024;

SmallVector<Cases *> Relayout::getAccesses() {
  SmallVector<Cases *> accesses = {&writes};
  for (Node &node : nodes)
    if (!node.cases.empty())
      accesses.push_back(&node.cases);
  return accesses;
}

bool Relayout::isLinear(IndexAlgebra &algebra) {
  bool linear = true;
  for (Cases *access : getAccesses())
    forEachFormula(*access, [&](IndexExpr &expr) {
      for (const IndexExpr &coordinate : coordinates)
        linear = linear && algebra.getStride(expr, coordinate);
    });
  return linear;
}

const Case *rota::findAccess(const Cases &cases) {
  const Case *found = llvm::find_if(
      cases, [](const Case &choice) { return choice.getShaped() != nullptr; });
  return found == cases.end() ? nullptr : found;
}

Relayout RelayoutEditor::reindex(const Relayout &from,
                                 ArrayRef<IndexExpr> sizes,
                                 function_ref<Index(const Index &)> getOld) {
  Relayout to = from;
  to.sizes.assign(sizes.begin(), sizes.end());
  to.coordinates = createCoordinates(algebra, sizes);
  Substitution inNew(algebra, from.coordinates, getOld(to.coordinates));
  for (Cases *access : to.getAccesses()) {
    forEachFormula(*access, [&](IndexExpr &expr) { expr = inNew(expr); });
    prune(algebra, *access);
  }
  return to;
}

std::optional<SmallVector<int64_t>> RelayoutEditor::getBounds() const {
  SmallVector<int64_t> bounds;
  for (const IndexExpr &size : relayout.sizes) {
    std::optional<int64_t> bound = algebra.getUpperBound(size);
    if (!bound)
      return std::nullopt;
    bounds.push_back(std::max<int64_t>(*bound, 0));
  }
  return bounds;
}

double RelayoutEditor::countMostPoints() const {
  SmallVector<int64_t> bounds = *getBounds();
  return std::accumulate(bounds.begin(), bounds.end(), 1.0,
                         std::multiplies<double>());
}

llvm::Error rota::checkBounded(Operation *root) {
  if (llvm::Error refusal = checkRelayout(root))
    return refusal;
  if (!RelayoutEditor(root).getBounds())
    return refuse(root->getLoc(),
                  "a size of the relayout has no constant bound",
                  "tile it first");
  return llvm::Error::success();
}

SmallVector<double> RelayoutEditor::estimateStrides(const Relayout &in,
                                                    const Cases &access) {
  SmallVector<double> strides(in.coordinates.size(), 0);
  const Case *choice = findAccess(access);
  if (!choice)
    return strides;
  IndexExpr position =
      linearize(algebra, choice->index, algebra.readSizes(choice->getShaped()));
  position = Substitution(algebra, in.coordinates, in.coordinates,
                          [](const IndexExpr &, const IndexExpr &) {
                            return IndexExpr();
                          })(position);
  for (auto [stride, coordinate] : llvm::zip_equal(strides, in.coordinates)) {
    std::optional<IndexExpr> step = algebra.getStride(position, coordinate);
    if (step != 0)
      stride =
          step ? std::max(algebra.estimate(*step), algebra.estimate(0 - *step))
               : std::numeric_limits<double>::max();
    // A tile's size may be estimated at 1, but its rows lie further apart.
    if (step && !step->getConstant())
      stride = std::max(stride, 2.0);
  }
  return strides;
}

bool RelayoutEditor::isTransposed(const Cases &read) {
  SmallVector<double> strides = estimateStrides(relayout, read);
  return strides.size() == Run + 1 && strides[Rows] != 0 &&
         strides[Rows] < strides[Columns];
}

/// The longest run along `last` that `choice` takes whole and aligned, or not
/// at all.
static int64_t getAlignedRun(IndexAlgebra &algebra, const Case &choice,
                             const IndexExpr &last) {
  int64_t run = kLongestRun;
  auto divide = [&](const IndexExpr &expr) {
    run =
        std::gcd(run, std::gcd(expr.getCommonFactor(), expr.getConstantTerm()));
  };
  auto add = [&](const IndexExpr &expr, bool isCondition) {
    std::optional<IndexExpr> stride = algebra.getStride(expr, last);
    if (stride == 1)
      divide(expr - last);
    else if (stride == -1 && isCondition)
      divide(expr + last + 1);
    else if (stride != 0)
      run = 1;
  };
  for (const IndexExpr &condition : choice.conditions)
    add(condition, /*isCondition=*/true);
  if (Value shaped = choice.getShaped())
    add(linearize(algebra, choice.index, algebra.readSizes(shaped)),
        /*isCondition=*/false);
  return run;
}

/// Narrower elements lie packed in a vector, and apart in memory.
static bool fitsInVector(Type type, bool inMemory) {
  if (!type.isIntOrFloat())
    return type.isIndex();
  unsigned bits = type.getIntOrFloatBitWidth();
  return !inMemory || (bits >= 8 && llvm::isPowerOf2_32(bits));
}

static int64_t findClosestLoop(ArrayRef<double> strides) {
  int64_t closest = -1;
  for (auto [loop, stride] : llvm::enumerate(strides))
    if (stride != 0 && (closest < 0 || stride <= strides[closest]))
      closest = static_cast<int64_t>(loop);
  return closest;
}

RelayoutFacts rota::describeRelayout(Operation *root) {
  RelayoutEditor editor(root);
  Relayout &relayout = editor.relayout;
  RelayoutFacts facts{getShape(relayout.sizes)};
  facts.isLinear = relayout.isLinear(editor.algebra);
  facts.vectorizes = true;
  if (!relayout.sizes.empty())
    facts.alignedRun = std::gcd(
        kLongestRun, std::gcd(relayout.sizes.back().getCommonFactor(),
                              relayout.sizes.back().getConstantTerm()));
  for (const Relayout::Node &node : relayout.nodes) {
    bool inMemory = findAccess(node.cases) || &node == &relayout.nodes.back();
    facts.vectorizes &= fitsInVector(node.type, inMemory);
    if (inMemory)
      facts.bytes = std::max(facts.bytes, getElementBytes(node.type));
    if (facts.readLoop < 0)
      facts.readLoop =
          findClosestLoop(editor.estimateStrides(relayout, node.cases));
    if (editor.isTransposed(node.cases)) {
      facts.transposes = true;
      facts.transposedBytes += getElementBytes(node.type);
    }
  }
  for (Cases *access : relayout.getAccesses()) {
    facts.choices = std::max(facts.choices, std::ssize(*access));

    for (const Case &choice : *access)
      if (!relayout.sizes.empty())
        facts.alignedRun = std::gcd(
            facts.alignedRun,
            getAlignedRun(editor.algebra, choice, relayout.coordinates.back()));
  }
  facts.streams = facts.vectorizes && writesSpans(editor);
  return facts;
}
