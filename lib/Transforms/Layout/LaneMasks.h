//===- LaneMasks.h - Conditions as vector masks -----------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_LAYOUT_LANEMASKS_H
#define ROTA_LIB_TRANSFORMS_LAYOUT_LANEMASKS_H

#include "IndexMap.h"
#include "rota/Transforms/Indices/IndexBuilder.h"

#include <unordered_map>

namespace rota {

struct HashIndex {
  size_t operator()(const Index &index) const {
    return llvm::hash_combine_range(index);
  }
};

/// A null mask has every lane set.
class LaneMasks {
public:
  LaneMasks(IndexBuilder &indices, OpBuilder &builder, Location loc)
      : indices(indices), builder(builder), loc(loc) {}

  /// The lanes for which none of the conditions is negative. All lanes have as
  /// many conditions.
  Value buildAll(ArrayRef<ArrayRef<IndexExpr>> conditionsByLane);

  Value intersect(Value a, Value b);
  Value invert(Value mask, int64_t length);

private:
  Value buildOne(const Index &byLane);
  Value buildConstant(ArrayRef<bool> lanes);

  IndexBuilder &indices;
  OpBuilder &builder;
  Location loc;
  std::unordered_map<Index, Value, HashIndex> masks;
  DenseMap<std::pair<Value, Value>, Value> intersections;
  DenseMap<Value, Value> inverses;
};

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_LAYOUT_LANEMASKS_H
