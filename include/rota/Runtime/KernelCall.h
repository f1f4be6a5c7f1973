//===- KernelCall.h - A kernel and the tensors that it works on -*- C++ -*-===//

#ifndef ROTA_RUNTIME_KERNELCALL_H
#define ROTA_RUNTIME_KERNELCALL_H

#include "rota/Runtime/CompiledKernel.h"
#include "rota/Runtime/DeviceBuffer.h"

namespace rota {

/// What a function writes: its results, then its memref arguments.
std::vector<Parameter> getOutputs(const Signature &signature);

/// A call whose parameters are laid out, so that making it costs nothing more.
/// It refers to the kernel and the tensors that it was made from. On a GPU it
/// works on copies of the tensors, in the default stream.
class KernelCall {
public:
  static Result<KernelCall> bind(const CompiledKernel &kernel,
                                 std::span<Tensor> arguments,
                                 std::span<Tensor> results);

  /// On a GPU, this only starts the work.
  KernelStatus operator()() { return kernel->callPacked(parameters.data()); }

  /// Makes the call, and waits until the tensors hold its outputs. On a GPU,
  /// fails if it wrote to a tensor argument or just outside a buffer.
  Status run();

  /// Lets the next call see a change that the caller has made to a memref.
  Status resendMemRefs() const;

  /// Where `tensor`, which is not a scalar argument, lies on the GPU.
  cuda::Address getDeviceAddress(const Tensor &tensor) const;

private:
  /// A tensor's copy on the GPU.
  struct Mirror {
    Tensor *tensor;
    const Parameter *parameter;
    bool isResult;
    DeviceBuffer buffer;
  };

  explicit KernelCall(const CompiledKernel &kernel) : kernel(&kernel) {}

  Status append(Tensor &tensor, const Parameter &parameter, bool isResult);
  static Status fetch(const Mirror &mirror);

  const CompiledKernel *kernel;
  std::vector<void *> parameters;
  std::vector<Mirror> mirrors;
};

} // namespace rota

#endif // ROTA_RUNTIME_KERNELCALL_H
