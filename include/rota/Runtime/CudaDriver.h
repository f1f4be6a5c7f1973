//===- CudaDriver.h - The CUDA driver API, at run time ----------*- C++ -*-===//
//
// The part of cuda.h that the runtime uses, declared here so that Rota builds
// without a toolkit. Each symbol is the oldest with 64-bit sizes and addresses,
// so that any driver since CUDA 11.2 has it.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_RUNTIME_CUDADRIVER_H
#define ROTA_RUNTIME_CUDADRIVER_H

#include "rota/Runtime/Result.h"

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace rota::cuda {

using Device = int;
using Address = uint64_t;
using Context = struct OpaqueContext *;
using Event = struct OpaqueEvent *;
using MemoryPool = struct OpaqueMemoryPool *;
using Stream = struct OpaqueStream *;

constexpr std::nullptr_t kDefaultStream = nullptr;

enum class DeviceAttribute : int {
  MajorVersion = 75,
  MinorVersion = 76,
  HasMemoryPools = 115
};
enum class PoolAttribute : int { ReleaseThreshold = 4 };

/// A function of the driver, which takes `Parameters` and returns a `CUresult`.
template <typename... Parameters>
struct Function {
  const char *symbol;
};

// clang-format off
constexpr Function<unsigned> kInit{"cuInit"};
constexpr Function<int *> kDeviceGetCount{"cuDeviceGetCount"};
constexpr Function<Device *, int> kDeviceGet{"cuDeviceGet"};
constexpr Function<char *, int, Device> kDeviceGetName{"cuDeviceGetName"};
constexpr Function<int *, DeviceAttribute, Device> kDeviceGetAttribute{"cuDeviceGetAttribute"};

constexpr Function<Context *, Device> kPrimaryContextRetain{"cuDevicePrimaryCtxRetain"};
constexpr Function<Device> kPrimaryContextRelease{"cuDevicePrimaryCtxRelease_v2"};
constexpr Function<Context> kContextSetCurrent{"cuCtxSetCurrent"};
constexpr Function<Context> kContextPush{"cuCtxPushCurrent_v2"};
constexpr Function<Context *> kContextPop{"cuCtxPopCurrent_v2"};
constexpr Function<> kContextSynchronize{"cuCtxSynchronize"};

constexpr Function<Address *, size_t> kMemAlloc{"cuMemAlloc_v2"};
constexpr Function<Address> kMemFree{"cuMemFree_v2"};
constexpr Function<Address, const void *, size_t> kCopyToDevice{"cuMemcpyHtoD_v2"};
constexpr Function<void *, Address, size_t> kCopyToHost{"cuMemcpyDtoH_v2"};
constexpr Function<Address, unsigned char, size_t> kMemset{"cuMemsetD8_v2"};
constexpr Function<MemoryPool *, Device> kDeviceGetPool{"cuDeviceGetMemPool"};
constexpr Function<MemoryPool, PoolAttribute, void *> kPoolSetAttribute{"cuMemPoolSetAttribute"};

constexpr Function<Event *, unsigned> kEventCreate{"cuEventCreate"};
constexpr Function<Event> kEventDestroy{"cuEventDestroy_v2"};
constexpr Function<Event, Stream> kEventRecord{"cuEventRecord"};
constexpr Function<Event> kEventSynchronize{"cuEventSynchronize"};
constexpr Function<float *, Event, Event> kEventElapsedTime{"cuEventElapsedTime"};
// clang-format on

/// The name by which compiled kernels look for the driver. Whichever library of
/// this name a process loads first is the one that they find.
constexpr const char *kLibraryName = "libcuda.so.1";

/// A loaded driver, or the simulator. It stays until the process ends.
class Driver {
public:
  static Result<Driver> load(const std::string &path);
  /// Whether this process has loaded a library called `kLibraryName`.
  static bool isLoaded();

  /// Null if the library does not export `symbol`.
  void *find(const char *symbol) const;

  /// A failure names the function and the driver's error.
  template <typename... Parameters>
  Status call(Function<Parameters...> function,
              std::type_identity_t<Parameters>... arguments) const {
    void *address = find(function.symbol);
    if (!address)
      return makeProblem("the CUDA driver is too old: it has no ",
                         function.symbol);
    if (int code = invoke<Parameters...>(address, arguments...))
      return makeProblem(function.symbol, " returned ", describeError(code));
    return {};
  }

  /// A `CUresult`, as `CUDA_ERROR_OUT_OF_MEMORY (out of memory)`.
  std::string describeError(int code) const;

private:
  explicit Driver(void *library) : library(library) {}

  /// The driver has its own names for these types, which UBSan would object to.
  template <typename... Parameters>
  [[clang::no_sanitize("function")]] static int
  invoke(void *address, Parameters... arguments) {
    return reinterpret_cast<int (*)(Parameters...)>(address)(arguments...);
  }

  void *library;
};

} // namespace rota::cuda

#endif // ROTA_RUNTIME_CUDADRIVER_H
