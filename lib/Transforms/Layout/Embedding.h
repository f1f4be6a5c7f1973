//===- Embedding.h - One tensor inside another ------------------*- C++ -*-===//
//
// Every relayout op relates a *part* to a *whole* in the same way:
//
//   whole[d] = offset + stride * (some digits of the part's index, linearized)
//
//                    part       whole
//   extract_slice    result     source      offsets and strides
//   pad, concat      source     result      offsets
//   expand_shape     result     source      several digits
//   collapse_shape   source     result      several digits
//   transpose        result     source      digits in another order
//   broadcast        result     source      some digits unused
//   pack             result     source      two digits, which may overhang
//
// A gather and a scatter only differ in which way they follow that relation.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_LIB_TRANSFORMS_LAYOUT_EMBEDDING_H
#define ROTA_LIB_TRANSFORMS_LAYOUT_EMBEDDING_H

#include "IndexMap.h"

namespace rota {

struct Embedding {
  enum class Fit : uint8_t { Exact, Inside, Overhanging };

  struct Axis {
    /// Dimensions of the part, the most significant first.
    SmallVector<int64_t, 2> digits = {};
    /// How the part lies in the whole.
    Fit fit = Fit::Exact;
    IndexExpr offset = 0, stride = 1;
  };

  /// One for each dimension of the whole.
  SmallVector<Axis, 0> axes;
  Index partSizes, wholeSizes;

  /// Where the element at `inPart` lies in the whole, if it does.
  Case embed(IndexAlgebra &algebra, ArrayRef<IndexExpr> inPart) const;

  /// Which element of the part lies at `inWhole`, if one does.
  Case locate(IndexAlgebra &algebra, ArrayRef<IndexExpr> inWhole) const;

  /// Whether some elements of the part are sure to share a place.
  bool repeats() const;
};

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_LAYOUT_EMBEDDING_H
