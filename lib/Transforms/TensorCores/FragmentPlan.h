//===- FragmentPlan.h - Where each tensor goes ------------------*- C++ -*-===//
//
// In a block's loop, a tensor is one of two things. A *window* is a slice of a
// tensor from outside, and stays in memory. Any other is a *tile*, and lives in
// registers, laid out as the accumulators of the tensor cores are.
//

#ifndef ROTA_LIB_TRANSFORMS_TENSORCORES_FRAGMENTPLAN_H
#define ROTA_LIB_TRANSFORMS_TENSORCORES_FRAGMENTPLAN_H

#include "rota/Transforms/Indices/IndexAlgebra.h"
#include "rota/Transforms/TensorCores/Fragments.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace rota {

/// A dimension of size 1 has no axis.
enum class Axis : uint8_t { None, Row, Column };

/// A dimension of a tile, or a loop of an op.
struct Side {
  Axis axis = Axis::None;
  /// The largest size, rounded up to what the teams' instructions cover.
  int64_t padded = 1;
  /// Whether it always has that size.
  bool isFull = true;
};
using Sides = SmallVector<Side, 4>;

/// An input of a contraction.
struct Factor {
  OpOperand *operand = nullptr;
  NVVM::MMATypes type = {};
  bool isInRegisters = false;

  /// For a window: its `rota.fetch_tile`.
  SmallVector<int64_t> box = {};
  SmallVector<bool> inBounds = {};
  int64_t span = 0;
  /// Whether neighbouring elements are terms of one sum.
  bool isDepthMajor = false;
  /// Where the sums end, if that may be before the end of the tensor.
  std::optional<IndexExpr> depthLimit = {};
  unsigned depthDim = 0;
};

struct ProductPlan {
  /// Tensor cores would cut an f32.
  bool usesMultiplyAdds() const {
    return right.type == NVVM::MMATypes::tf32 && !roundsTo;
  }

  Factor left, right;
  unsigned rowLoop, columnLoop, depthLoop;
  /// The padded length of the sum, in steps of one instruction.
  int64_t steps = 0;
  /// The type that a factor loses bits to, or null.
  Type roundsTo = nullptr;
};

struct StorePlan {
  SmallVector<int64_t, 2> dims;
  SmallVector<bool, 2> inBounds;
};

struct FragmentPlan {
  FragmentPlan(scf::ForallOp loop, const FragmentRequest &request)
      : loop(loop), request(request), algebra(loop.getContext()) {}

  int64_t getTeams(Axis axis) const {
    return axis == Axis::Row ? request.rowTeams : request.columnTeams;
  }
  /// The rows that a team's instruction covers.
  int64_t getSlabRows() const { return request.usesWgmma ? 64 : 16; }

  scf::ForallOp loop;
  FragmentRequest request;
  IndexAlgebra algebra;
  DenseMap<Value, Sides> tiles;
  /// For each linalg op.
  DenseMap<Operation *, Sides> loops;
  DenseMap<Operation *, ProductPlan> products;
  /// The op that combines the terms of each other reduction.
  DenseMap<Operation *, Operation *> combiners;
  DenseMap<Operation *, StorePlan> stores;
  /// The loop's outputs of which it writes every element.
  DenseSet<Value> coveredOutputs;
};

} // namespace rota

#endif // ROTA_LIB_TRANSFORMS_TENSORCORES_FRAGMENTPLAN_H
