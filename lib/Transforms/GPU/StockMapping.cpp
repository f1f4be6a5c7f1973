//===- StockMapping.cpp - What stock's mapping gets wrong -----------------===//

#include "rota/Transforms/GPU/LaunchLoops.h"

#include "TeamCode.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"

using namespace rota;

static constexpr llvm::StringLiteral kRemedy =
    "leave the loops to transform.rota.launch_foralls, or to finish";

llvm::Error rota::checkStockThreadMapping(Operation *op, bool addsBarriers) {
  auto launch = dyn_cast<gpu::LaunchOp>(op);
  if (!launch)
    return llvm::Error::success();
  SmallVector<Operation *> writers = findWriters(&launch.getBody().front());
  if (!writers.empty() && !namesThreads(launch))
    return refuse(
        writers.front()->getLoc(),
        "every thread would run this op, which the block should run once",
        kRemedy);

  Operation *nested = nullptr;
  launch.walk([&](scf::ForallOp loop) {
    if (getWorker(loop) && loop->getParentOfType<scf::ForallOp>())
      nested = loop;
  });
  if (nested && addsBarriers)
    return refuse(nested->getLoc(),
                  "the barrier after this loop would stand where only some "
                  "threads arrive",
                  kRemedy);
  return llvm::Error::success();
}
