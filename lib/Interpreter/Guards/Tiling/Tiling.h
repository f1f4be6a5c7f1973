//===- Tiling.h - How a step cuts an op's loops -----------------*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_GUARDS_TILING_TILING_H
#define ROTA_LIB_INTERPRETER_GUARDS_TILING_TILING_H

#include "../Witness/Scenario.h"
#include "StepSizes.h"

namespace rota {

using Point = SmallVector<int64_t>;

/// A box of an op's iterations, or of a tensor's elements.
struct SampleTile {
  Point offsets, sizes;
};

/// An op's loops and their tile sizes, in one scenario.
struct Tiling {
  bool cuts(size_t loop) const { return sizes[loop] < extents[loop]; }
  SmallVector<SampleTile> sampleTiles() const;

  Operation *op;
  Scenario &scenario;
  /// One for each loop. A size is from 1 to the extent.
  Point extents, sizes;
};

enum class SizeKind : uint8_t { TileSize, ThreadCount };

/// Calls `check` with the tilings that `sizes` give `op` in some scenarios. An
/// unknown extent or size makes the extent 1, with which no tiling is wrong.
llvm::Error checkTilings(Operation *op, const Sizes &sizes, SizeKind kind,
                         function_ref<llvm::Error(const Tiling &)> check);

/// Of each loop of an op that can be tiled. What is unknown counts as 1.
Point getExtents(Operation *op, Scenario &scenario);

/// Whether stock fuses the op of `result` tile by tile, rather than whole.
bool isFusedInTiles(OpResult result);

/// All points below `extents`, in the order of a loop nest.
SmallVector<Point> listPoints(ArrayRef<int64_t> extents);

/// Some points below `extents`, with the small ones first.
SmallVector<Point> samplePoints(ArrayRef<int64_t> extents);

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_GUARDS_TILING_TILING_H
