//===- SoftmaxRows.h - The steps of a softmax -------------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_STRUCTURED_SOFTMAXROWS_H
#define ROTA_LIB_TRANSFORMS_STRUCTURED_SOFTMAXROWS_H

#include "rota/Transforms/Structured/Loops.h"

namespace rota {

/// Builds ops on the rows of tensors that are indexed in one space of loops.
class SoftmaxRows {
public:
  /// `rows` indexes what holds one number for each row, and has `sizes`.
  SoftmaxRows(OpBuilder &builder, Location loc, Type element, AffineMap rows,
              SmallVector<OpFoldResult> sizes)
      : builder(builder), loc(loc), element(cast<FloatType>(element)),
        rows(rows), sizes(std::move(sizes)) {}

  Value buildConstant(double number) const;
  /// The lowest finite number. Subtracting it from minus infinity gives no NaN.
  Value buildLowest() const;
  Value buildEmpty() const;
  Value buildFilled(Value number) const;

  /// Ignores a NaN, which reaches the whole row through the sum.
  Value buildMaximum(MappedTensor scores) const;
  /// `exp(scores - maximum)`, in `destination`.
  Value buildPowers(MappedTensor scores, Value maximum,
                    Value destination) const;
  Value buildSum(MappedTensor powers, Value start) const;

private:
  OpBuilder &builder;
  Location loc;
  FloatType element;
  AffineMap rows;
  SmallVector<OpFoldResult> sizes;
};

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_STRUCTURED_SOFTMAXROWS_H
