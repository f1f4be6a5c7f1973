//===- TileCode.h - The arithmetic of a tile --------------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_REGISTERS_TILECODE_H
#define ROTA_LIB_TRANSFORMS_REGISTERS_TILECODE_H

#include "TileAccess.h"

namespace rota {

/// A linalg op whose body runs in another op's loops.
struct Stage {
  LinalgOp op;
  /// From those loops to the op's own.
  AffineMap toLoops;

  AffineMap getMap(OpOperand &operand) const {
    return getIndexingMap(operand).compose(toLoops);
  }
};

/// The associative op that alone adds a term to `op`'s result, or null.
Operation *getCombiner(LinalgOp op, unsigned result);

/// Copies bodies for the registers of one tile, and shares what they have in
/// common.
class TileCode {
public:
  TileCode(ImplicitLocOpBuilder &builder, TileAccess &access)
      : builder(builder), access(access) {}

  /// Returns what the body yields. `read` gives an operand's element.
  SmallVector<Value> evaluate(const Stage &stage, const Offsets &at,
                              function_ref<Value(OpOperand &)> read);

  /// Combines `start` and all lanes of `parts` into one scalar.
  Value combine(Operation *combiner, Value start, SmallVector<Value> parts);

private:
  /// Copies a scalar op, on vectors if any operand is one.
  ValueRange apply(Operation *scalar, SmallVector<Value> operands);
  /// A quicker form of an accumulating op, or null.
  Value accumulate(LinalgOp op, Operation *scalar,
                   function_ref<Value(Value)> get);

  ImplicitLocOpBuilder &builder;
  TileAccess &access;
  std::map<SmallVector<const void *>, Operation *> applied;
};

/// Replaces the `affine.apply` ops in `op`'s body, which take no vectors.
void expandAffineOps(RewriterBase &rewriter, LinalgOp op);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_REGISTERS_TILECODE_H
