//===- Mapping.h - Who runs a forall's iterations ---------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_GPU_MAPPING_H
#define ROTA_TRANSFORMS_GPU_MAPPING_H

#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

namespace rota {

/// From the widest to the narrowest. `GridThread` is any thread of any block.
enum class Worker : uint8_t {
  GridThread,
  Cluster,
  Block,
  Warpgroup,
  Warp,
  Thread
};

/// The plural, as in "blocks".
StringRef getName(Worker worker);

/// The worker that the first dimension of `op` is mapped to, if `op` is a
/// mapped forall. A lane is a thread of the warp around it.
std::optional<Worker> getWorker(Operation *op);

/// Whether `op` is a forall that takes a whole launch.
bool isGridLoop(Operation *op);

/// Whether `op` is a forall mapped to `#rota.peers`, which has no worker.
bool isPeerLoop(Operation *op);

/// Refuses a mapping that mixes workers, or that Rota does not know.
llvm::Error checkMapping(scf::ForallOp loop);

/// Maps `loop` so that neighbouring workers differ in its last dimension.
void mapTo(RewriterBase &rewriter, scf::ForallOp loop, Worker worker);

/// The dimensions of `loop`, with the one that varies fastest last.
SmallVector<unsigned> getDimensionOrder(scf::ForallOp loop);

/// The dimensions of `loop` that run along the grid's x, y and z, each list
/// ordered as above.
std::array<SmallVector<unsigned>, 3> getGridAxes(scf::ForallOp loop);

/// The most iterations that dimension `dim` of `loop` can have, if known.
std::optional<int64_t> getMaxTripCount(scf::ForallOp loop, unsigned dim);
std::optional<int64_t> getMaxTripCount(scf::ForallOp loop);

/// A constant that the index `value` never exceeds, if one is known.
std::optional<int64_t> getConstantBound(OpFoldResult value);

} // namespace rota

#endif // ROTA_TRANSFORMS_GPU_MAPPING_H
