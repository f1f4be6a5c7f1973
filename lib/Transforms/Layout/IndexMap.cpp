//===- IndexMap.cpp - Calculating with cases ------------------------------===//

#include "IndexMap.h"

using namespace rota;

/// Each concat of a tensor with itself doubles the cases.
static constexpr size_t kMaxSources = 256;
static constexpr size_t kFactsOnPath = 64;

Value Case::getShaped() const {
  auto value = dyn_cast_if_present<Value>(target);
  return value && isa<ShapedType>(value.getType()) ? value : nullptr;
}

Index rota::createCoordinates(IndexAlgebra &algebra,
                              ArrayRef<IndexExpr> sizes) {
  return llvm::map_to_vector<0>(sizes, [&](const IndexExpr &size) {
    return algebra.createCoordinate(size);
  });
}

IndexExpr rota::linearize(IndexAlgebra &algebra, ArrayRef<IndexExpr> index,
                          ArrayRef<IndexExpr> sizes) {
  IndexExpr position;
  for (auto [digit, size] : llvm::zip_equal(index, sizes))
    position = algebra.multiply(position, size) + digit;
  return position;
}

Index rota::delinearize(IndexAlgebra &algebra, IndexExpr position,
                        ArrayRef<IndexExpr> sizes) {
  Index index(sizes.size());
  for (size_t dim : llvm::reverse(llvm::seq(sizes.size()))) {
    IndexExpr outer = dim == 0 ? 0 : algebra.floorDiv(position, sizes[dim]);
    if (sizes[dim] != 1)
      index[dim] = position - algebra.multiply(outer, sizes[dim]);
    position = outer;
  }
  return index;
}

void rota::forEachFormula(Cases &cases, function_ref<void(IndexExpr &)> visit) {
  for (Case &each : cases) {
    llvm::for_each(each.conditions, visit);
    llvm::for_each(each.index, visit);
  }
}

/// Drops the conditions of `choice` that hold. Returns whether the rest can.
static bool simplifyConditions(IndexAlgebra &algebra, Case &choice) {
  if (Value shaped = choice.getShaped();
      shaped &&
      llvm::is_contained(cast<ShapedType>(shaped.getType()).getShape(), 0))
    return false;
  IndexAlgebra::FactScope scope(algebra);
  Index open;
  for (const IndexExpr &condition : choice.conditions) {
    if (algebra.isAtMost(0, condition))
      continue;
    if (algebra.isAtMost(condition, -1))
      return false;
    algebra.assume(condition);
    open.push_back(condition);
  }
  choice.conditions = std::move(open);
  return true;
}

/// Appends `next`, in place of the cases that are only special cases of it.
static void append(Cases &cases, Case next) {
  auto isSubsumed = [&](const Case &earlier) {
    return earlier.target == next.target && earlier.index == next.index &&
           ArrayRef(earlier.conditions).take_front(next.conditions.size()) ==
               ArrayRef(next.conditions);
  };
  while (!cases.empty() && isSubsumed(cases.back()))
    cases.pop_back();
  cases.push_back(std::move(next));
}

void rota::prune(IndexAlgebra &algebra, Cases &cases) {
  Cases live;
  for (Case &choice : cases) {
    if (!simplifyConditions(algebra, choice))
      continue;
    append(live, std::move(choice));
    if (live.back().conditions.empty())
      break;
  }
  // Some case holds for each element, so there may be no element.
  if (live.empty())
    live.emplace_back();
  live.back().conditions.clear();
  cases = std::move(live);
}

Cases rota::compose(IndexAlgebra &algebra, Cases cases, Expand expand) {
  struct Path {
    Case end;
    Index facts;
  };
  // The first case is on top. A long chain would overflow a recursion.
  SmallVector<Path, 0> open;
  size_t sources = 0;
  auto push = [&](Cases &steps, ArrayRef<IndexExpr> conditions,
                  ArrayRef<IndexExpr> facts) {
    for (Case &step : llvm::reverse(steps)) {
      Index known(facts.take_back(kFactsOnPath));
      known.append(step.conditions);
      if (Value shaped = step.getShaped()) {
        ++sources;
        for (auto [dim, digit] : llvm::enumerate(step.index))
          if (!digit.getConstant())
            known.append({digit, algebra.readSize(shaped, dim) - 1 - digit});
      }
      step.conditions.insert(step.conditions.begin(), conditions.begin(),
                             conditions.end());
      open.push_back({std::move(step), std::move(known)});
    }
  };
  push(cases, {}, {});

  Cases done;
  while (!open.empty()) {
    Path path = open.pop_back_val();
    IndexAlgebra::FactScope scope(algebra);
    Cases steps;
    if (path.end.getShaped() && sources < kMaxSources) {
      for (const IndexExpr &fact : path.facts)
        algebra.assume(fact);
      steps = expand(path.end);
    }
    if (steps.empty()) {
      append(done, std::move(path.end));
      continue;
    }
    --sources;
    prune(algebra, steps);
    push(steps, path.end.conditions, path.facts);
  }
  return done;
}
