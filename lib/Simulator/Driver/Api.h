//===- Api.h - The types and numbers of the driver API ----------*- C++ -*-===//
//
// What the simulator needs of cuda.h, under its own names, so that it builds
// without a toolkit. A test compares these with the real header.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_LIB_SIMULATOR_DRIVER_API_H
#define ROTA_LIB_SIMULATOR_DRIVER_API_H

#include <cstddef>
#include <cstdint>

/// Defines an entry point of the driver API.
#define ROTA_DRIVER_API                                                        \
  extern "C" [[gnu::visibility("default")]] rota::sim::Error

namespace rota::sim {

/// `CUresult`.
enum class Error : int {
  Success = 0,
  InvalidValue = 1,
  OutOfMemory = 2,
  NotInitialized = 3,
  NoDevice = 100,
  InvalidDevice = 101,
  InvalidImage = 200,
  InvalidContext = 201,
  NoBinaryForGpu = 209,
  InvalidPtx = 218,
  FileNotFound = 301,
  InvalidHandle = 400,
  NotFound = 500,
  IllegalAddress = 700,
  LaunchOutOfResources = 701,
  LaunchTimeout = 702,
  ContextIsDestroyed = 709,
  Assert = 710,
  HardwareStackError = 714,
  IllegalInstruction = 715,
  MisalignedAddress = 716,
  LaunchFailed = 719,
  CooperativeLaunchTooLarge = 720,
  NotSupported = 801,
  InvalidClusterSize = 912,
};

/// A context, stream, event, module or function. Callers take it for a pointer;
/// it is a serial number, so that a stale one is always noticed.
using Handle = uintptr_t;
using DevicePointer = uint64_t;

/// Null, `CU_STREAM_LEGACY` and `CU_STREAM_PER_THREAD`.
constexpr bool isDefaultStream(Handle stream) { return stream <= 2; }

enum class FunctionAttribute : int {
  MaxThreadsPerBlock,
  SharedBytes,
  ConstantBytes,
  LocalBytes,
  Registers,
  PtxVersion,
  BinaryVersion,
  CacheModeCA,
  MaxDynamicSharedBytes,
  SharedCarveout,
  ClusterSizeMustBeSet,
  RequiredClusterWidth,
  RequiredClusterHeight,
  RequiredClusterDepth,
  NonPortableClusterSizeAllowed,
  ClusterSchedulingPolicy,
};

struct LaunchAttribute {
  static constexpr int kCooperative = 2, kClusterDimension = 4;

  int id;
  alignas(8) unsigned value[16];
};

struct LaunchConfig {
  unsigned grid[3], block[3];
  unsigned sharedBytes;
  Handle stream;
  const LaunchAttribute *attributes;
  unsigned attributeCount;
};

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_DRIVER_API_H
