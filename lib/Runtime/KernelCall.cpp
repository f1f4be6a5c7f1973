//===- KernelCall.cpp - A kernel and the tensors that it works on ---------===//

#include "rota/Runtime/KernelCall.h"

#include <algorithm>
#include <bit>

using namespace rota;

std::vector<Parameter> rota::getOutputs(const Signature &signature) {
  std::vector<Parameter> outputs = signature.results;
  for (const Parameter &argument : signature.arguments)
    if (argument.kind == Parameter::Kind::MemRef)
      outputs.push_back(argument);
  return outputs;
}

Status KernelCall::append(Tensor &tensor, const Parameter &parameter,
                          bool isResult) {
  bool passesByValue = !isResult && parameter.kind == Parameter::Kind::Scalar;
  if (!kernel->gpu || passesByValue) {
    parameters.push_back(tensor.data());
    return {};
  }
  Result<DeviceBuffer> buffer =
      DeviceBuffer::allocate(*kernel->gpu, tensor.getBytes());
  ROTA_TRY(buffer);
  parameters.push_back(std::bit_cast<void *>(buffer->getAddress()));
  mirrors.push_back({&tensor, &parameter, isResult, std::move(*buffer)});
  return {};
}

Result<KernelCall> KernelCall::bind(const CompiledKernel &kernel,
                                    std::span<Tensor> arguments,
                                    std::span<Tensor> results) {
  const Signature &signature = kernel.getSignature();
  if (signature.gpu && !kernel.gpu)
    return makeProblem("it is for a GPU, and none has been chosen");
  KernelCall call(kernel);
  for (size_t i = 0; i < arguments.size(); ++i)
    ROTA_TRY(
        call.append(arguments[i], signature.arguments[i], /*isResult=*/false));
  for (size_t i = 0; i < results.size(); ++i)
    ROTA_TRY(call.append(results[i], signature.results[i], /*isResult=*/true));
  kernel.appendDynamicSizes(arguments, call.parameters);
  if (signature.gpu)
    call.parameters.push_back(cuda::kDefaultStream);
  return call;
}

Status KernelCall::fetch(const Mirror &mirror) {
  const Parameter &parameter = *mirror.parameter;
  ROTA_TRY(mirror.buffer.checkFences(parameter.name));
  if (mirror.isResult || parameter.kind == Parameter::Kind::MemRef)
    return mirror.buffer.download(mirror.tensor->getBuffer().getBytes());

  std::string bytes(mirror.tensor->getBytes().size(), '\0');
  ROTA_TRY(mirror.buffer.download(bytes));
  if (bytes != mirror.tensor->getBytes())
    return makeProblem("write to the tensor argument '", parameter.name, "'");
  return {};
}

Status KernelCall::run() {
  ROTA_TRY(kernel->interpret((*this)()));
  if (kernel->gpu)
    ROTA_TRY(kernel->gpu->getDriver().call(cuda::kContextSynchronize));
  for (const Mirror &mirror : mirrors)
    ROTA_TRY(fetch(mirror));
  return {};
}

Status KernelCall::resendMemRefs() const {
  for (const Mirror &mirror : mirrors)
    if (!mirror.isResult && mirror.parameter->kind == Parameter::Kind::MemRef)
      ROTA_TRY(mirror.buffer.upload(mirror.tensor->getBytes()));
  return {};
}

cuda::Address KernelCall::getDeviceAddress(const Tensor &tensor) const {
  return std::ranges::find(mirrors, &tensor, &Mirror::tensor)
      ->buffer.getAddress();
}
