//===- CompiledKernel.cpp - Loads and calls a compiled function -----------===//

#include "rota/Runtime/CompiledKernel.h"

#include <atomic>
#include <cstring>
#include <dlfcn.h>
#include <set>
#include <sys/mman.h>
#include <unistd.h>

using namespace rota;

/// The loader knows a library by its path, and descriptors are used again. So
/// each call spells the path in a new way, with a count in binary.
static std::string getUniquePath(int file) {
  static std::atomic<uint64_t> count = 0;
  std::string path = "/proc/self/fd/";
  for (uint64_t bits = ++count; bits != 0; bits /= 2)
    path += bits % 2 ? "./" : ".//";
  return path + std::to_string(file);
}

/// Loads from memory, which works where no directory is both writable and
/// executable.
static Result<void *> openLibrary(std::string_view bytes) {
  constexpr std::string_view kFailure = "cannot load the kernel: ";
  int file = memfd_create("rota-kernel", MFD_CLOEXEC);
  if (file < 0)
    return makeProblem(kFailure, std::strerror(errno));
  while (!bytes.empty()) {
    ssize_t written = write(file, bytes.data(), bytes.size());
    if (written < 0) {
      Problem problem = makeProblem(kFailure, std::strerror(errno));
      close(file);
      return problem;
    }
    bytes.remove_prefix(written);
  }

  std::string path = getUniquePath(file);
  void *library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  close(file);
  if (library)
    return library;
  std::string_view cause = dlerror();
  if (cause.starts_with(path + ": "))
    cause.remove_prefix(path.size() + 2);
  return makeProblem(kFailure, cause);
}

Result<CompiledKernel> CompiledKernel::find(void *library,
                                            const std::string &symbol) {
  auto find = [&](const char *suffix) {
    return dlsym(library, (symbol + suffix).c_str());
  };

  CompiledKernel kernel;
  kernel.function = reinterpret_cast<PackedFunction>(find("_packed"));
  kernel.shapesFunction =
      reinterpret_cast<PackedFunction>(find("_shapes_packed"));
  kernel.getDriverError = reinterpret_cast<int (*)()>(find("_driver_error"));
  const auto *json = static_cast<const char *>(find("_signature"));
  if (!kernel.function || !kernel.shapesFunction || !json)
    return makeProblem("the library has no kernel '", symbol, "'");

  Result<Signature> signature = parseSignature(json);
  if (!signature)
    return signature.getProblem();
  kernel.signature = std::move(*signature);
  return kernel;
}

Result<CompiledKernel> CompiledKernel::load(std::string_view library,
                                            const std::string &symbol) {
  Result<void *> handle = openLibrary(library);
  ROTA_TRY(handle);
  return find(*handle, symbol);
}

Result<std::vector<CompiledKernel>>
CompiledKernel::loadAll(std::string_view library,
                        std::span<const std::string> symbols) {
  std::set<std::string> exported(symbols.begin(), symbols.end());
  std::vector<CompiledKernel> kernels;
  Result<void *> handle;
  for (const std::string &symbol : exported) {
    if (!exported.contains(symbol + "_signature") ||
        !exported.contains(symbol + "_packed"))
      continue;
    // Loading runs a library's code, so one that has no kernel is left alone.
    if (kernels.empty())
      ROTA_TRY(handle = openLibrary(library));
    Result<CompiledKernel> kernel = find(*handle, symbol);
    ROTA_TRY(kernel);
    kernels.push_back(std::move(*kernel));
  }
  return kernels;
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

  ROTA_TRY(interpret(callShapesPacked(parameters.data())));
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

Status CompiledKernel::interpret(KernelStatus status) const {
  switch (status) {
  case KernelStatus::Success:
    return {};
  case KernelStatus::BadSizes:
    return makeProblem("the arguments' sizes contradict each other");
  case KernelStatus::AssertionFailed:
    return makeProblem("an assertion failed");
  case KernelStatus::OutOfMemory:
    return makeProblem("it ran out of memory");
  case KernelStatus::Misaligned:
    return makeProblem("a buffer is not aligned to ", signature.alignment,
                       " bytes");
  case KernelStatus::NoDriver:
    return makeProblem("it cannot load the CUDA driver, or that is too old");
  case KernelStatus::DriverError:
    if (Result<cuda::Driver> driver = cuda::Driver::load(cuda::kLibraryName);
        driver && getDriverError)
      return makeProblem("the CUDA driver returned ",
                         driver->describeError(getDriverError()));
  }
  return makeProblem("it returned status ", static_cast<int>(status));
}
