//===- CompiledKernel.h - Loads and calls a compiled function ---*- C++ -*-===//

#ifndef ROTA_RUNTIME_COMPILEDKERNEL_H
#define ROTA_RUNTIME_COMPILEDKERNEL_H

#include "rota/Runtime/Signature.h"
#include "rota/Runtime/Tensor.h"

namespace rota {

using PackedFunction = int (*)(void **);

/// A call whose parameters are laid out, so that making it costs nothing more.
/// It refers to the memory of the tensors that it was made from.
class KernelCall {
public:
  KernelStatus operator()() {
    return static_cast<KernelStatus>(function(parameters.data()));
  }

private:
  friend class CompiledKernel;

  PackedFunction function = nullptr;
  std::vector<void *> parameters;
};

/// In the methods below, `arguments` has a tensor for each argument of the
/// signature, with its type and its static sizes; a scalar has rank 0.
class CompiledKernel {
public:
  /// Loads the function `symbol` from the bytes of a shared library. The code
  /// stays until the process ends, as OpenMP's threads outlive a call.
  static Result<CompiledKernel> load(std::string_view library,
                                     const std::string &symbol);

  const Signature &getSignature() const { return signature; }

  /// Fails if the kernel rejects the arguments' sizes.
  Result<std::vector<Extents>>
  getResultShapes(std::span<const Tensor> arguments) const;

  Result<std::vector<Tensor>>
  allocateResults(std::span<const Tensor> arguments,
                  Placement placement = Placement::AtLowerFence) const;

  KernelCall bind(std::span<Tensor> arguments, std::span<Tensor> results) const;

private:
  void appendDynamicSizes(std::span<const Tensor> arguments,
                          std::vector<void *> &parameters) const;

  Signature signature;
  PackedFunction function = nullptr, shapesFunction = nullptr;
};

/// What a status other than success means, in words.
std::string explain(KernelStatus status);

} // namespace rota

#endif // ROTA_RUNTIME_COMPILEDKERNEL_H
