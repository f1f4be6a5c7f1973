//===- Product.h - Sums of products -----------------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_STRUCTURED_PRODUCT_H
#define ROTA_TRANSFORMS_STRUCTURED_PRODUCT_H

#include "rota/Transforms/Structured/Loops.h"

namespace rota {

/// A contraction or a convolution, seen as a matmul. A loop that it lacks, or
/// that has one iteration, is -1.
struct Product {
  /// Operand numbers. The right one is a convolution's filter, and else the
  /// one along which the result lies closest.
  unsigned left = 0, right = 1;
  /// The innermost loops of the result that only the left operand has, and
  /// only the right.
  int64_t row = -1, column = -1;
  /// The loop of the left operand that is best shared out: an outer one if that
  /// is long, and else `row`.
  int64_t outerRow = -1;
  /// The longest reduction.
  int64_t depth = -1;
  /// Whether an index of the left operand is a sum of loops.
  bool slides = false;
};

/// Whether an index of `map` is a sum of loops.
bool slides(AffineMap map);

/// Matches by structure, whatever the op's name.
std::optional<Product> matchProduct(Operation *op);

} // namespace rota

#endif // ROTA_TRANSFORMS_STRUCTURED_PRODUCT_H
