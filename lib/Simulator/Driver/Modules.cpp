//===- Modules.cpp - Modules, and the attributes of their functions -------===//

#include "Driver/Device.h"

#include <cstdio>
#include <fstream>

using namespace rota;
using namespace rota::sim;

static Error loadModule(Handle *result, std::string name, std::string text) {
  return withContext([&](Device &device, Context &context) {
    if (!result)
      return Error::InvalidValue;
    // A cubin or a fat binary. Host code answers this by offering its PTX.
    if (text.starts_with("\177ELF") || text.starts_with("\x50\xed\x55\xba"))
      return Error::NoBinaryForGpu;
    auto module = std::make_unique<Module>(name, std::move(text), *device.chip,
                                           device.memory);
    if (SyntaxError error = module->load()) {
      device.addReport(
          {true, "invalid_ptx",
           join({name, ":", error.line, ": error: ", error.message, "\n"}),
           error.line});
      return Error::InvalidPtx;
    }
    *result = device.makeHandle();
    device.modules[*result] = {context.handle, std::move(module)};
    return Error::Success;
  });
}

ROTA_DRIVER_API cuModuleLoadData(Handle *module, const char *image) {
  return image ? loadModule(module, "<ptx>", image) : Error::InvalidValue;
}

ROTA_DRIVER_API cuModuleLoadDataEx(Handle *module, const char *image,
                                   unsigned optionCount, const int *options,
                                   void **values) {
  constexpr int kErrorLog = 5, kErrorLogSize = 6;
  if (optionCount > 0 && (!options || !values))
    return Error::InvalidValue;
  return withDevice([&](Device &device) {
    Error error = cuModuleLoadData(module, image);
    const int *end = options + optionCount;
    const int *log = std::find(options, end, kErrorLog),
              *size = std::find(options, end, kErrorLogSize);
    if (log != end && size != end && values[log - options])
      std::snprintf(static_cast<char *>(values[log - options]),
                    static_cast<unsigned>(
                        std::bit_cast<uintptr_t>(values[size - options])),
                    "%s",
                    error == Error::InvalidPtx ? device.reports.back().view.text
                                               : "");
    return error;
  });
}

ROTA_DRIVER_API cuModuleLoad(Handle *module, const char *path) {
  if (!path)
    return Error::InvalidValue;
  std::ifstream file(path, std::ios::binary);
  std::string text;
  std::getline(file, text, '\0');
  return file.is_open() && !file.bad()
             ? loadModule(module, path, std::move(text))
             : Error::FileNotFound;
}

static Error
withModule(Handle handle,
           const std::function<Error(Device &, LoadedModule &)> &body) {
  return withContext([&](Device &device, Context &) {
    auto found = device.modules.find(handle);
    return found == device.modules.end() ? Error::InvalidHandle
                                         : body(device, found->second);
  });
}

ROTA_DRIVER_API cuModuleUnload(Handle module) {
  return withModule(module, [&](Device &device, LoadedModule &) {
    std::erase_if(device.functions, [&](const auto &entry) {
      return entry.second.module == module;
    });
    device.modules.erase(module);
    return Error::Success;
  });
}

ROTA_DRIVER_API cuModuleGetFunction(Handle *result, Handle module,
                                    const char *name) {
  return withModule(module, [&](Device &device, LoadedModule &loaded) {
    if (!result || !name)
      return Error::InvalidValue;
    for (const Kernel &kernel : loaded.module->getKernels()) {
      if (kernel.function->name != name)
        continue;
      for (const auto &[handle, function] : device.functions)
        if (function.kernel == &kernel)
          return setResult(result, handle);
      *result = device.makeHandle();
      int dynamicBytes =
          std::max<int>(kDefaultSharedBytes - kernel.staticSharedBytes, 0);
      device.functions[*result] = {loaded.context, module, &kernel,
                                   dynamicBytes,
                                   kernel.function->requiredCluster};
      return Error::Success;
    }
    return Error::NotFound;
  });
}

ROTA_DRIVER_API cuModuleGetGlobal_v2(DevicePointer *pointer, size_t *size,
                                     Handle module, const char *name) {
  return withModule(module, [&](Device &, LoadedModule &loaded) {
    if (!name || (!pointer && !size))
      return Error::InvalidValue;
    const auto &variables = loaded.module->getSyntax().variables;
    auto found = variables.find(name);
    Allocation *allocation = found == variables.end()
                                 ? nullptr
                                 : loaded.module->findAllocation(found->second);
    if (!allocation)
      return Error::NotFound;
    if (pointer)
      *pointer = allocation->address;
    if (size)
      *size = allocation->size;
    return Error::Success;
  });
}

unsigned LoadedFunction::getMaxThreads() const {
  const Function &syntax = *kernel->function;
  std::optional<Dim3> bound =
      syntax.requiredBlock ? syntax.requiredBlock : syntax.maxBlock;
  return std::min<uint64_t>(bound ? bound->getCount() : UINT64_MAX,
                            kMaxThreadsPerBlock);
}

static Error
withFunction(Handle handle,
             const std::function<Error(Device &, LoadedFunction &)> &body) {
  return withDevice([&](Device &device) {
    auto found = device.functions.find(handle);
    return found == device.functions.end() ? Error::InvalidHandle
                                           : body(device, found->second);
  });
}

ROTA_DRIVER_API cuFuncGetAttribute(int *value, FunctionAttribute attribute,
                                   Handle handle) {
  return withFunction(handle, [&](Device &, LoadedFunction &function) {
    const Kernel &kernel = *function.kernel;
    Dim3 cluster = function.requiredCluster.value_or(Dim3{0, 0, 0});
    // In the order of the attributes. Only the assembler knows the registers.
    const int64_t values[] = {
        function.getMaxThreads(),
        static_cast<int64_t>(kernel.staticSharedBytes),
        static_cast<int64_t>(kernel.module->getConstantBytes()),
        static_cast<int64_t>(kernel.getEntry().frameBytes),
        kernel.function->maxRegisters,
        kernel.module->getSyntax().target,
        kernel.module->getChip().version,
        0,
        function.maxDynamicSharedBytes,
        function.sharedCarveout,
        kernel.function->needsCluster,
        cluster.x,
        cluster.y,
        cluster.z,
        function.allowsLargeClusters,
        function.clusterPolicy};
    auto index = static_cast<size_t>(attribute);
    return index < std::size(values) ? setResult(value, values[index])
                                     : Error::InvalidValue;
  });
}

static Error setDynamicSharedLimit(Device &device, LoadedFunction &function,
                                   int bytes) {
  const Kernel &kernel = *function.kernel;
  const Chip &chip = kernel.module->getChip();
  if (bytes < 0 || bytes + kernel.staticSharedBytes > chip.maxSharedBytes)
    return device.refuse(Error::InvalidValue, "invalid_launch",
                         {"'", kernel.function->name, "' cannot have ", bytes,
                          " bytes of dynamic shared memory and ",
                          kernel.staticSharedBytes,
                          " of static: the limit on sm_", chip.version, " is ",
                          chip.maxSharedBytes});
  function.maxDynamicSharedBytes = bytes;
  return Error::Success;
}

ROTA_DRIVER_API cuFuncSetAttribute(Handle handle, FunctionAttribute attribute,
                                   int value) {
  return withFunction(handle, [&](Device &device, LoadedFunction &function) {
    auto setWithin = [&](int &field, int least, int most) {
      return value < least || value > most ? Error::InvalidValue
                                           : setResult(&field, value);
    };
    auto setExtent = [&](uint32_t Dim3::*extent) {
      if (value < 1 || function.kernel->function->requiredCluster)
        return Error::InvalidValue;
      Dim3 size = function.requiredCluster.value_or(Dim3());
      size.*extent = value;
      function.requiredCluster = size;
      return Error::Success;
    };
    switch (attribute) {
    case FunctionAttribute::MaxDynamicSharedBytes:
      return setDynamicSharedLimit(device, function, value);
    case FunctionAttribute::SharedCarveout:
      return setWithin(function.sharedCarveout, -1, 100);
    case FunctionAttribute::RequiredClusterWidth:
      return setExtent(&Dim3::x);
    case FunctionAttribute::RequiredClusterHeight:
      return setExtent(&Dim3::y);
    case FunctionAttribute::RequiredClusterDepth:
      return setExtent(&Dim3::z);
    case FunctionAttribute::NonPortableClusterSizeAllowed:
      return setWithin(function.allowsLargeClusters, 0, 1);
    case FunctionAttribute::ClusterSchedulingPolicy:
      return setWithin(function.clusterPolicy, 0, 2);
    default:
      return Error::InvalidValue;
    }
  });
}

ROTA_DRIVER_API cuFuncGetParamInfo(Handle handle, size_t index, size_t *offset,
                                   size_t *size) {
  return withFunction(handle, [&](Device &, LoadedFunction &function) {
    const std::vector<Routine::Slot> &parameters = function.kernel->parameters;
    if (index >= parameters.size())
      return Error::InvalidValue;
    if (size)
      *size = parameters[index].size;
    return setResult(offset, parameters[index].offset);
  });
}
