//===- HostPayload.cpp - A GPU's payload, for the CPU ---------------------===//

#include "HostPayload.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/AttrTypeSubElements.h"

using namespace rota;

static bool isGpuMapping(Attribute mapping) {
  return isa<gpu::GPUDialect>(mapping.getDialect());
}

static bool isInThreadLoop(Operation *op) {
  for (auto loop = op->getParentOfType<scf::ForallOp>(); loop;
       loop = loop->getParentOfType<scf::ForallOp>())
    if (ArrayAttr mapping = loop.getMappingAttr();
        mapping && llvm::any_of(mapping, [](Attribute level) {
          return isGpuMapping(level) && !isa<gpu::GPUBlockMappingAttr>(level);
        }))
      return true;
  return false;
}

bool rota::needsGpu(ModuleOp payload) {
  WalkResult result = payload.walk([](Operation *op) {
    bool isGpuOp = llvm::is_contained({"gpu", "nvgpu", "nvvm"},
                                      op->getName().getDialectNamespace());
    bool isBetweenLoops = isa<gpu::BarrierOp>(op) && !isInThreadLoop(op);
    return isGpuOp && !isBetweenLoops ? WalkResult::interrupt()
                                      : WalkResult::advance();
  });
  return result.wasInterrupted();
}

void rota::dropGpuAnnotations(ModuleOp payload) {
  payload.walk([](Operation *op) {
    if (isa<gpu::BarrierOp>(op))
      return op->erase();
    if (auto loop = dyn_cast<scf::ForallOp>(op);
        loop && loop.getMapping() &&
        llvm::any_of(loop.getMappingAttr(), isGpuMapping))
      loop.removeMappingAttr();
    if (auto allocation = dyn_cast<bufferization::AllocTensorOp>(op))
      allocation.removeMemorySpaceAttr();
  });

  AttrTypeReplacer replacer;
  replacer.addReplacement([](MemRefType type) -> Type {
    return MemRefType::Builder(type).setMemorySpace(nullptr);
  });
  replacer.recursivelyReplaceElementsIn(payload, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
}
