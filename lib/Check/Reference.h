//===- Reference.h - The unscheduled payload, lowered plainly ---*- C++ -*-===//

#ifndef ROTA_LIB_CHECK_REFERENCE_H
#define ROTA_LIB_CHECK_REFERENCE_H

#include "ReferenceCache.h"
#include "Sample.h"
#include "rota/Check/Program.h"

namespace rota {

class Reference {
public:
  /// Computes `slabs` of the program's outputs with the function in `module`,
  /// on the host.
  static FailureOr<Reference> get(Engine &engine, const Program &program,
                                  OwningOpRef<ModuleOp> module,
                                  std::vector<Slab> slabs);

  /// Likewise on the GPU that runs the program.
  static FailureOr<Reference> getOnGpu(Engine &engine, const Program &program,
                                       OwningOpRef<ModuleOp> module,
                                       std::vector<Slab> slabs,
                                       Sampling sampling);

  ArrayRef<Slab> getSlabs() const { return slabs; }

  /// Returns an output for each slab. `areGenerated` says that the arguments
  /// may be to blame for a failure.
  FailureOr<std::vector<Output>> run(ArrayRef<Tensor> arguments,
                                     bool areGenerated);

  /// Whether the latest run left out some of a GPU's blocks.
  bool hasSkippedBlocks() const { return simulation.isSampled(); }

  /// Whether every run so far was answered by the cache.
  bool wasCached() const { return !kernel; }

private:
  Reference(Engine &engine, func::FuncOp original, OwningOpRef<ModuleOp> module,
            std::vector<Slab> slabs, ReferenceCache cache);

  /// `device` names what will run `module`, whose target is set.
  static FailureOr<Reference> create(Engine &engine, const Program &program,
                                     OwningOpRef<ModuleOp> module,
                                     std::vector<Slab> slabs, StringRef device);

  LogicalResult compileOnce();

  Engine *engine;
  func::FuncOp original;
  OwningOpRef<ModuleOp> module;
  std::vector<Slab> slabs;
  ReferenceCache cache;
  std::optional<CompiledKernel> kernel;
  /// Null if the reference runs on the host.
  std::shared_ptr<Gpu> gpu;
  Simulation simulation;
};

} // namespace rota

#endif // ROTA_LIB_CHECK_REFERENCE_H
