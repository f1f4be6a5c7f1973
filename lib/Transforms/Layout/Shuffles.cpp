//===- Shuffles.cpp - Moving lanes between vectors ------------------------===//

#include "rota/Transforms/Layout/Shuffles.h"

#include "rota/Transforms/ElementBytes.h"

#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace rota;

/// Shuffles are cheapest within blocks of this size, on x86 and on Arm.
static constexpr int64_t kBlockBytes = 16;

static int64_t getLength(Value vector) {
  return cast<VectorType>(vector.getType()).getNumElements();
}

/// Takes n log n shuffles, each of which is one instruction. Interleaving rows
/// transposes each square of one block's width, and swaps then move the
/// squares.
SmallVector<Value> Shuffler::transpose(SmallVector<Value> rows) {
  int64_t side = std::ssize(rows);
  int64_t bytes =
      getElementBytes(cast<VectorType>(rows[0].getType()).getElementType());
  int64_t block = std::clamp<int64_t>(kBlockBytes / bytes, 1, side);
  auto shuffle = [&](Value a, Value b, auto pick) -> Value {
    return vector::ShuffleOp::create(
        builder, loc, a, b, llvm::map_to_vector(llvm::seq(side), pick));
  };

  for (int64_t round = 1; round < block; round *= 2)
    rows = llvm::map_to_vector(llvm::seq(side), [&](int64_t row) {
      int64_t first = row - row % block + row % block / 2;
      return shuffle(rows[first], rows[first + block / 2], [&](int64_t lane) {
        return lane % 2 * side + lane - lane % block + row % 2 * block / 2 +
               lane % block / 2;
      });
    });
  for (int64_t width = block; width < side; width *= 2)
    rows = llvm::map_to_vector(llvm::seq(side), [&](int64_t row) {
      return shuffle(rows[row & ~width], rows[row | width], [&](int64_t lane) {
        return ((lane & width) != 0 ? side : 0) + (lane & ~width) +
               (row & width);
      });
    });
  return rows;
}

Value Shuffler::collect(ArrayRef<Lane> lanes) {
  int64_t length = std::ssize(lanes);
  SetVector<Value> sources;
  for (Lane lane : lanes)
    sources.insert(lane.vector);

  if (length > 2 && llvm::isPowerOf2_64(length) &&
      std::ssize(sources) == length && llvm::all_of(lanes, [&](Lane lane) {
        return lane.position == lanes[0].position &&
               getLength(lane.vector) == length;
      })) {
    auto &[rows, columns] = transposed[sources[0]];
    if (ArrayRef(rows) != sources.getArrayRef()) {
      rows.assign(sources.begin(), sources.end());
      columns = transpose(rows);
    }
    return columns[lanes[0].position];
  }

  // Each shuffle puts the lanes of one more source in their places.
  Value collected;
  for (Value source : sources) {
    auto picks =
        llvm::map_to_vector(llvm::enumerate(lanes), [&](auto lane) -> int64_t {
          return lane.value().vector == source
                     ? lane.value().position
                     : vector::ShuffleOp::kPoisonIndex;
        });
    Value placed =
        getLength(source) == length && llvm::equal(picks, llvm::seq(length))
            ? source
            : vector::ShuffleOp::create(builder, loc, source, source, picks);
    for (auto [position, pick] : llvm::enumerate(picks))
      pick = static_cast<int64_t>(position) + (pick < 0 ? 0 : length);
    collected = collected ? vector::ShuffleOp::create(builder, loc, collected,
                                                      placed, picks)
                          : placed;
  }
  return collected;
}
