//===- BlockOrder.h - Which block runs when ---------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMS_GPU_BLOCKORDER_H
#define ROTA_TRANSFORMS_GPU_BLOCKORDER_H

#include "rota/Target/Target.h"
#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace rota {

/// A negative `dimension` counts from the end.
llvm::Error checkClusterLoop(scf::ForallOp loop, int64_t dimension,
                             int64_t size, const Target &target);

/// Has every `size` blocks along `dimension` form a cluster. Returns the loop
/// over those.
scf::ForallOp formClusters(RewriterBase &rewriter, scf::ForallOp loop,
                           int64_t dimension, int64_t size);

llvm::Error checkGroupedOrder(scf::ForallOp loop, int64_t rows);

/// Returns a loop of one dimension, which goes through the last two of `loop`
/// in bands of `rows` rows, and through each band column by column.
scf::ForallOp orderInGroups(RewriterBase &rewriter, scf::ForallOp loop,
                            int64_t rows);

struct Persistence {
  int64_t blocks;
  /// Whether that many run on each multiprocessor, or in all.
  bool isPerMultiprocessor;
};

llvm::Error checkPersistence(gpu::LaunchOp launch, Persistence persistence);

/// Has fewer blocks take the work of all, in turns.
void makePersistent(RewriterBase &rewriter, gpu::LaunchOp launch,
                    Persistence persistence);

} // namespace rota

#endif // ROTA_TRANSFORMS_GPU_BLOCKORDER_H
