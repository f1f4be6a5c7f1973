//===- Embedding.cpp - One tensor inside another --------------------------===//

#include "Embedding.h"

using namespace rota;

static Index pick(ArrayRef<IndexExpr> index, ArrayRef<int64_t> dims) {
  return llvm::map_to_vector<0>(dims, [&](int64_t dim) { return index[dim]; });
}

Case Embedding::embed(IndexAlgebra &algebra, ArrayRef<IndexExpr> inPart) const {
  Case place;
  for (auto [axis, size] : llvm::zip_equal(axes, wholeSizes)) {
    IndexExpr steps = linearize(algebra, pick(inPart, axis.digits),
                                pick(partSizes, axis.digits));
    place.index.push_back(axis.offset + algebra.multiply(steps, axis.stride));
    if (axis.fit == Fit::Overhanging)
      place.conditions.push_back(size - 1 - place.index.back());
  }
  return place;
}

/// `distance / stride` where that is a whole number, for a stride of any sign.
static IndexExpr countSteps(IndexAlgebra &algebra, const IndexExpr &distance,
                            const IndexExpr &stride) {
  if (algebra.isAtMost(1, stride))
    return algebra.floorDiv(distance, stride);
  if (algebra.isAtMost(stride, -1))
    return algebra.floorDiv(0 - distance, 0 - stride);
  return algebra.floorDiv(algebra.multiply(distance, stride),
                          algebra.multiply(stride, stride));
}

Case Embedding::locate(IndexAlgebra &algebra,
                       ArrayRef<IndexExpr> inWhole) const {
  IndexAlgebra::FactScope scope(algebra);
  Case element{{}, nullptr, Index(partSizes.size())};
  for (auto [axis, place] : llvm::zip_equal(axes, inWhole)) {
    Index sizes = pick(partSizes, axis.digits);
    IndexExpr distance = place - axis.offset;
    IndexExpr stride = algebra.multiply(sizes) == 1 ? 1 : axis.stride;
    IndexExpr steps = countSteps(algebra, distance, stride);
    if (axis.fit == Fit::Inside) {
      IndexExpr missed = distance - algebra.multiply(steps, stride);
      for (const IndexExpr &condition :
           {steps, algebra.multiply(sizes) - 1 - steps, missed, 0 - missed}) {
        element.conditions.push_back(condition);
        algebra.assume(condition);
      }
    }
    for (auto [dim, digit] :
         llvm::zip_equal(axis.digits, delinearize(algebra, steps, sizes)))
      element.index[dim] = digit;
  }
  return element;
}

bool Embedding::repeats() const {
  return llvm::any_of(llvm::seq<int64_t>(partSizes.size()), [&](int64_t dim) {
    return partSizes[dim] != 1 && llvm::none_of(axes, [&](const Axis &axis) {
             return axis.stride != 0 && llvm::is_contained(axis.digits, dim);
           });
  });
}
