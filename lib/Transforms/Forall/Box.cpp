//===- Box.cpp - The geometry of slices -----------------------------------===//

#include "Box.h"

using namespace rota;

Box rota::readBox(IndexAlgebra &algebra, OffsetSizeAndStrideOpInterface slice) {
  Box box;
  for (auto [offset, size, stride] :
       llvm::zip_equal(algebra.read(slice.getMixedOffsets()),
                       algebra.read(slice.getMixedSizes()),
                       algebra.read(slice.getMixedStrides())))
    box.push_back({offset, size, size == 1 ? 1 : stride});
  return box;
}

Box rota::readWholeBox(IndexAlgebra &algebra, Value tensor) {
  return llvm::map_to_vector<0>(algebra.readSizes(tensor),
                                [](const IndexExpr &n) { return Span{0, n}; });
}

SmallVector<IndexExpr> rota::getSizes(const Box &box) {
  return llvm::map_to_vector(box, [](const Span &span) { return span.size; });
}

bool rota::dependsOn(const IndexAlgebra &algebra, ArrayRef<Span> box,
                     function_ref<bool(Value)> test) {
  return llvm::any_of(box, [&](const Span &span) {
    return algebra.dependsOn(span.offset, test) ||
           algebra.dependsOn(span.size, test) ||
           algebra.dependsOn(span.stride, test);
  });
}

bool rota::isDense(const Box &box) {
  return llvm::all_of(box, [](const Span &span) { return span.stride == 1; });
}

bool rota::hasPlainStrides(const Box &box) {
  return llvm::all_of(
      box, [](const Span &span) { return span.stride.getConstant() >= 1; });
}

static IndexExpr getEnd(IndexAlgebra &algebra, const Span &span) {
  return span.offset + algebra.multiply(span.size - 1, span.stride) + 1;
}

Box rota::getHull(IndexAlgebra &algebra, Box box) {
  for (Span &span : box)
    if (span.stride != 1)
      span = {span.offset,
              algebra.max({getEnd(algebra, span) - span.offset, 0})};
  return box;
}

bool rota::contains(IndexAlgebra &algebra, const Box &outer, const Box &inner) {
  return llvm::equal(outer, inner, [&](const Span &a, const Span &b) {
    return a == b || (a.stride == 1 && b.stride.getConstant() >= 1 &&
                      algebra.isAtMost(a.offset, b.offset) &&
                      algebra.isAtMost(getEnd(algebra, b), getEnd(algebra, a)));
  });
}

static bool areDisjoint(IndexAlgebra &algebra, const Span &a, const Span &b) {
  std::optional<int64_t> stride = a.stride.getConstant();
  if (stride < 1 || b.stride.getConstant() < 1)
    return false;
  bool areInterleaved =
      a.stride == b.stride &&
      algebra.isAtMost(1, algebra.mod(a.offset - b.offset, a.stride));
  return areInterleaved || algebra.isAtMost(getEnd(algebra, a), b.offset) ||
         algebra.isAtMost(getEnd(algebra, b), a.offset);
}

bool rota::areDisjoint(IndexAlgebra &algebra, const Box &a, const Box &b) {
  return llvm::any_of(llvm::seq(a.size()), [&](size_t dim) {
    return ::areDisjoint(algebra, a[dim], b[dim]);
  });
}

Box rota::getRelativeBox(const Box &outer, Box inner) {
  for (auto [around, span] : llvm::zip_equal(outer, inner))
    span = {span.offset - around.offset, span.size,
            span == around ? 1 : span.stride};
  return inner;
}

Overlap rota::clip(IndexAlgebra &algebra, const Box &tile, const Box &window) {
  Overlap overlap;
  for (auto [span, frame] : llvm::zip_equal(tile, window)) {
    IndexExpr gap = frame.offset - span.offset;
    IndexExpr begin = algebra.max({0, algebra.ceilDiv(gap, span.stride)});
    IndexExpr end = algebra.min(
        {span.size, algebra.ceilDiv(gap + frame.size, span.stride)});
    IndexExpr size = algebra.max({end - begin, 0});
    overlap.inTile.push_back({begin, size});
    overlap.inWindow.push_back(
        {algebra.multiply(begin, span.stride) - gap, size, span.stride});
  }
  return overlap;
}
