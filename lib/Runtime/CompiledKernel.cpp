//===- CompiledKernel.cpp - Loads and calls a compiled function -----------===//

#include "rota/Runtime/CompiledKernel.h"

#include <cstring>
#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

using namespace rota;

/// Loads from memory, which works where no directory is both writable and
/// executable. The file stays open: the loader knows a library by its path, so
/// a later one must not get the same descriptor.
static Result<void *> openLibrary(std::string_view bytes) {
  int file = memfd_create("rota-kernel", MFD_CLOEXEC);
  if (file < 0)
    return makeProblem(std::strerror(errno));
  while (!bytes.empty()) {
    ssize_t written = write(file, bytes.data(), bytes.size());
    if (written < 0) {
      Problem problem = makeProblem(std::strerror(errno));
      close(file);
      return problem;
    }
    bytes.remove_prefix(written);
  }

  std::string path = "/proc/self/fd/" + std::to_string(file);
  if (void *library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL))
    return library;
  close(file);
  std::string_view cause = dlerror();
  if (cause.starts_with(path + ": "))
    cause.remove_prefix(path.size() + 2);
  return makeProblem(cause);
}

Result<CompiledKernel> CompiledKernel::load(std::string_view library,
                                            const std::string &symbol) {
  Result<void *> handle = openLibrary(library);
  if (!handle)
    return makeProblem("cannot load the kernel: ", handle.getProblem().message);
  auto find = [&](const char *suffix) {
    return dlsym(*handle, (symbol + suffix).c_str());
  };

  CompiledKernel kernel;
  kernel.function = reinterpret_cast<PackedFunction>(find("_packed"));
  kernel.shapesFunction =
      reinterpret_cast<PackedFunction>(find("_shapes_packed"));
  const auto *json = static_cast<const char *>(find("_signature"));
  if (!kernel.function || !kernel.shapesFunction || !json)
    return makeProblem("the library has no kernel '", symbol, "'");

  Result<Signature> signature = parseSignature(json);
  if (!signature)
    return signature.getProblem();
  kernel.signature = std::move(*signature);
  return kernel;
}

void CompiledKernel::appendDynamicSizes(std::span<const Tensor> arguments,
                                        std::vector<void *> &parameters) const {
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Extents &shape = arguments[i].getShape();
    for (size_t dim = 0; dim < shape.size(); ++dim)
      if (signature.arguments[i].shape[dim] == Parameter::kDynamic)
        parameters.push_back(const_cast<int64_t *>(&shape[dim]));
  }
}

Result<std::vector<Extents>>
CompiledKernel::getResultShapes(std::span<const Tensor> arguments) const {
  std::vector<void *> parameters;
  for (size_t i = 0; i < arguments.size(); ++i)
    if (signature.arguments[i].kind == Parameter::Kind::Scalar)
      parameters.push_back(arguments[i].getBuffer().getBytes().data());

  std::vector<Extents> shapes(signature.results.size());
  for (size_t i = 0; i < shapes.size(); ++i) {
    shapes[i] = signature.results[i].shape;
    if (signature.results[i].kind != Parameter::Kind::Scalar)
      parameters.push_back(shapes[i].data());
  }
  appendDynamicSizes(arguments, parameters);

  auto status = static_cast<KernelStatus>(shapesFunction(parameters.data()));
  if (status != KernelStatus::Success)
    return makeProblem(explain(status));
  return shapes;
}

Result<std::vector<Tensor>>
CompiledKernel::allocateResults(std::span<const Tensor> arguments,
                                Placement placement) const {
  Result<std::vector<Extents>> shapes = getResultShapes(arguments);
  if (!shapes)
    return shapes.getProblem();
  std::vector<Tensor> results;
  for (size_t i = 0; i < shapes->size(); ++i) {
    Result<Tensor> result = Tensor::allocate(signature.results[i].elementType,
                                             (*shapes)[i], placement);
    if (!result)
      return result.getProblem();
    results.push_back(std::move(*result));
  }
  return results;
}

KernelCall CompiledKernel::bind(std::span<Tensor> arguments,
                                std::span<Tensor> results) const {
  KernelCall call;
  call.function = function;
  for (std::span<Tensor> tensors : {arguments, results})
    for (Tensor &tensor : tensors)
      call.parameters.push_back(tensor.data());
  appendDynamicSizes(arguments, call.parameters);
  return call;
}

std::string rota::explain(KernelStatus status) {
  switch (status) {
  case KernelStatus::BadSizes:
    return "the arguments' sizes contradict each other";
  case KernelStatus::AssertionFailed:
    return "an assertion failed";
  case KernelStatus::OutOfMemory:
    return "it ran out of memory";
  default:
    return "it returned status " + std::to_string(static_cast<int>(status));
  }
}
