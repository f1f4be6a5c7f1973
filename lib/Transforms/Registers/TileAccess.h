//===- TileAccess.h - The loads and stores of a tile ------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_REGISTERS_TILEACCESS_H
#define ROTA_LIB_TRANSFORMS_REGISTERS_TILEACCESS_H

#include "rota/Transforms/Layout/Shuffles.h"
#include "rota/Transforms/Structured/Loops.h"

#include <map>

namespace rota {

/// Where a register tile lies along one loop.
struct Span {
  OpFoldResult start;
  int64_t size = 1;
  /// The loop's extent, if only the run can tell whether the tile passes it.
  /// Places beyond it repeat the last one, or are masked off in a vector.
  OpFoldResult end;
};

/// A register's offset in its tile, along each loop.
using Offsets = SmallVector<int64_t>;

/// Reads and writes tensors for one tile, in code with no branch. A value that
/// is the same in all lanes is a scalar.
class TileAccess {
public:
  TileAccess(ImplicitLocOpBuilder &builder, ArrayRef<Span> spans,
             int64_t vectorLoop, int64_t lanes)
      : builder(builder), spans(spans), vectorLoop(vectorLoop), lanes(lanes),
        shuffler(builder, builder.getLoc()) {}

  Value load(MappedTensor source, const Offsets &at);
  /// Returns the updated tensor.
  Value store(Value value, MappedTensor destination, const Offsets &at);
  /// Does nothing except where a line of a contiguous run begins.
  void prefetch(MappedTensor source, const Offsets &at, int64_t distance);

  /// The iteration of `loop`.
  Value buildIndex(unsigned loop, const Offsets &at);
  /// The lanes that lie inside the loop; null if all do.
  Value buildMask(const Offsets &at);
  Value broadcast(Value value);

private:
  SmallVector<Value> buildIndices(AffineMap map, const Offsets &at);
  /// How far apart neighbouring lanes lie in the last dimension, or 0 if they
  /// differ in another.
  int64_t getLaneStride(AffineMap map) const;
  /// For `length` elements from the one `skipped`, of lanes `stride` apart.
  Value buildMask(const Offsets &at, int64_t length, int64_t stride,
                  int64_t skipped);
  bool isFull(const Offsets &at) const;
  Offsets getLane(Offsets at, int64_t lane) const;

  Value readVector(Value tensor, ValueRange indices, int64_t length,
                   Value mask = nullptr,
                   std::optional<unsigned> dimension = std::nullopt);
  Value loadOnce(MappedTensor source, const Offsets &at);
  Value loadStrided(MappedTensor source, const Offsets &at, int64_t stride);
  /// Null unless the tile holds a whole square of `source`.
  Value loadTransposed(MappedTensor source, const Offsets &at);

  ImplicitLocOpBuilder &builder;
  SmallVector<Span> spans;
  int64_t vectorLoop, lanes;
  Shuffler shuffler;

  /// By the tensor, the map, the offsets that it uses, and whether the vector
  /// runs along the tensor's last dimension rather than the vector loop.
  using LoadKey = std::tuple<const void *, const void *, Offsets, bool>;
  std::map<LoadKey, Value> loads;
  std::map<std::pair<const void *, Offsets>, Value> indices;
  DenseMap<int64_t, Value> masks;
  DenseMap<Value, Value> broadcasts;
};

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_REGISTERS_TILEACCESS_H
