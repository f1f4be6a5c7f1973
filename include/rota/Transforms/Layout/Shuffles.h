//===- Shuffles.h - Moving lanes between vectors ----------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_LAYOUT_SHUFFLES_H
#define ROTA_TRANSFORMS_LAYOUT_SHUFFLES_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/Builders.h"

namespace rota {

struct Lane {
  /// 1-D.
  Value vector;
  int64_t position = 0;
};

class Shuffler {
public:
  Shuffler(OpBuilder &builder, Location loc) : builder(builder), loc(loc) {}

  /// A vector of `lanes`.
  Value collect(ArrayRef<Lane> lanes);

private:
  SmallVector<Value> transpose(SmallVector<Value> rows);

  OpBuilder &builder;
  Location loc;
  /// Rows and their columns, by the first row.
  DenseMap<Value, std::pair<SmallVector<Value>, SmallVector<Value>>> transposed;
};

} // namespace rota

#endif // ROTA_TRANSFORMS_LAYOUT_SHUFFLES_H
