//===- IndexBuilder.h - Formulas as arith ops -------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_INDICES_INDEXBUILDER_H
#define ROTA_TRANSFORMS_INDICES_INDEXBUILDER_H

#include "rota/Transforms/Indices/IndexAlgebra.h"

namespace rota {

/// Builds each part of some formulas once, and as far out of the loops as its
/// operands allow. An affine map would repeat a shared part at each use, and so
/// grow exponentially with a chain of reshapes.
///
/// All that one builder builds must be for one block, in order.
class IndexBuilder {
public:
  IndexBuilder(const IndexAlgebra &algebra, OpBuilder &builder, Location loc)
      : algebra(algebra), builder(builder), loc(loc) {}

  /// Says which values the coordinates have here.
  void bind(ArrayRef<IndexExpr> coordinates, ValueRange values);

  Value build(const IndexExpr &expr);
  SmallVector<Value> build(ArrayRef<IndexExpr> exprs);

  /// Like `build`. A known bound is spelled out, for the size of a buffer.
  Value buildSize(const IndexExpr &expr);

  /// Whether none of `exprs` is negative, as an `i1`.
  Value buildTest(ArrayRef<IndexExpr> exprs);

  Value buildConstant(TypedAttr value);

  /// Runs `create`, which makes a pure op, where `operands` first all exist.
  Value hoist(ValueRange operands, function_ref<Value()> create);

private:
  template <typename OpType, typename... Extra>
  Value combine(Value a, Value b, Extra... extra);
  Value buildUnknown(unsigned number);
  Value buildOperand(const IndexExpr &expr);
  Value castToIndex(Value value);
  Value buildQuotient(const IndexExpr &a, Value divisor);

  const IndexAlgebra &algebra;
  OpBuilder &builder;
  Location loc;
  DenseMap<unsigned, Value> unknowns;
  DenseMap<Attribute, Value> constants;
  DenseMap<std::tuple<TypeID, Value, Value>, Value> combined;
};

} // namespace rota

#endif // ROTA_TRANSFORMS_INDICES_INDEXBUILDER_H
