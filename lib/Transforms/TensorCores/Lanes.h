//===- Lanes.h - Which thread holds what ------------------------*- C++ -*-===//
//
// The teams split a tile's rows and columns evenly. A team's rows are slabs, of
// 16 for a warp and of 64 for a warpgroup, whose warps take 16 each. In those
// 16 rows, lane l has these of every 8 columns:
//
//               column 2 (l mod 4)    the next
//   row l / 4          0                 1
//   8 below            2                 3
//

#ifndef ROTA_LIB_TRANSFORMS_TENSORCORES_LANES_H
#define ROTA_LIB_TRANSFORMS_TENSORCORES_LANES_H

#include "FragmentPlan.h"
#include "ThreadCode.h"

namespace rota {

/// A thread's elements of a tile. It has one row, or one column, if the tile
/// lacks that axis.
struct Fragments {
  /// Repeats the one row or column.
  Value at(int64_t row, int64_t column) const {
    return values[row % rows * columns + column % columns];
  }
  /// The accumulators of one slab, in the order of the instructions.
  SmallVector<Value *> getSlab(int64_t slab) {
    SmallVector<Value *> sums;
    for (int64_t column = 0; column < columns; column += 2)
      for (int64_t place : llvm::seq(4))
        sums.push_back(
            &values[(2 * slab + place / 2) * columns + column + place % 2]);
    return sums;
  }

  int64_t rows = 1, columns = 1;
  /// Row by row. A 16-bit float is kept as an f32, as the sums are.
  SmallVector<Value> values = {};
};

class Lanes {
public:
  /// `thread` is the index of the running one.
  Lanes(ThreadCode &code, const FragmentPlan &plan, Value thread)
      : plan(plan), lane(code(thread).toInt32() % kWarpLanes),
        warp(code(thread).toInt32() / kWarpLanes) {
    // Descriptors must be in uniform registers.
    if (plan.request.usesWgmma)
      warp = code.broadcast(warp);
  }

  Word getLane() const { return lane; }

  /// How many rows, or columns, of `side` a thread has.
  int64_t count(Side side) const {
    if (side.axis == Axis::None)
      return 1;
    int64_t inTeam = side.padded / plan.getTeams(side.axis);
    return 2 * inTeam / (side.axis == Axis::Row ? plan.getSlabRows() : 8);
  }
  /// Fragments of that many, with no values yet.
  Fragments shape(ArrayRef<Side> sides) const {
    Fragments fragments;
    for (Side side : sides)
      (side.axis == Axis::Row ? fragments.rows : fragments.columns) *=
          count(side);
    return fragments;
  }

  Word locateTeam(Side side) const {
    Word team = warp / (plan.request.usesWgmma ? 4 : 1);
    int64_t across = plan.request.columnTeams;
    return (side.axis == Axis::Row ? team / across : team % across) *
           (side.padded / plan.getTeams(side.axis));
  }
  Word locateWarp(Side side) const {
    Word team = locateTeam(side);
    return side.axis == Axis::Row && plan.request.usesWgmma
               ? team + warp % 4 * 16
               : team;
  }
  /// The place along `side` of each of the thread's rows or columns.
  SmallVector<Word> locate(Side side) const {
    bool isRow = side.axis == Axis::Row;
    Word first =
        (locateWarp(side) + (isRow ? lane / 4 : lane % 4 * 2)).toIndex();
    return llvm::map_to_vector(llvm::seq(count(side)), [&](int64_t i) {
      return first + (isRow ? i / 2 * plan.getSlabRows() + i % 2 * 8
                            : i / 2 * 8 + i % 2);
    });
  }

  const FragmentPlan &plan;

private:
  Word lane, warp;
};

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_TENSORCORES_LANES_H
