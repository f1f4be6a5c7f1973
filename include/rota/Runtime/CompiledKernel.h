//===- CompiledKernel.h - Loads and calls a compiled function ---*- C++ -*-===//

#ifndef ROTA_RUNTIME_COMPILEDKERNEL_H
#define ROTA_RUNTIME_COMPILEDKERNEL_H

#include "rota/Runtime/Gpu.h"
#include "rota/Runtime/Signature.h"
#include "rota/Runtime/Tensor.h"

namespace rota {

using PackedFunction = int (*)(void **);

/// In the methods below, `arguments` has a tensor for each argument of the
/// signature, with its type and its static sizes; a scalar has rank 0.
class CompiledKernel {
public:
  /// Loads the function `symbol` from the bytes of a shared library. The code
  /// stays until the process ends, as OpenMP's threads outlive a call.
  static Result<CompiledKernel> load(std::string_view library,
                                     const std::string &symbol);

  /// Loads every function of a library that exports `symbols`.
  static Result<std::vector<CompiledKernel>>
  loadAll(std::string_view library, std::span<const std::string> symbols);

  const Signature &getSignature() const { return signature; }

  /// For callers whose data is not in a `Tensor`; see Signature.h.
  KernelStatus callPacked(void **parameters) const {
    return static_cast<KernelStatus>(function(parameters));
  }
  KernelStatus callShapesPacked(void **parameters) const {
    return static_cast<KernelStatus>(shapesFunction(parameters));
  }

  /// A kernel for a GPU needs one before it is called.
  void setGpu(std::shared_ptr<Gpu> gpu) { this->gpu = std::move(gpu); }
  const std::shared_ptr<Gpu> &getGpu() const { return gpu; }
  /// Null unless the kernel runs in the simulator.
  SimulatorControls *getSimulator() const {
    return gpu ? gpu->getSimulator() : nullptr;
  }

  /// Fails if the kernel rejects the arguments' sizes.
  Result<std::vector<Extents>>
  getResultShapes(std::span<const Tensor> arguments) const;

  Result<std::vector<Tensor>>
  allocateResults(std::span<const Tensor> arguments,
                  Placement placement = Placement::AtLowerFence) const;

  /// Success, or the meaning of the status that a call has just returned.
  Status interpret(KernelStatus status) const;

private:
  friend class KernelCall;

  static Result<CompiledKernel> find(void *library, const std::string &symbol);

  void appendDynamicSizes(std::span<const Tensor> arguments,
                          std::vector<void *> &parameters) const;

  Signature signature;
  PackedFunction function = nullptr, shapesFunction = nullptr;
  int (*getDriverError)() = nullptr;
  std::shared_ptr<Gpu> gpu;
};

} // namespace rota

#endif // ROTA_RUNTIME_COMPILEDKERNEL_H
