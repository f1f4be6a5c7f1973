//===- Driver.h - The CUDA driver, as a kernel uses it ----------*- C++ -*-===//
//
// The declarations match those of cuda.h, on a 64-bit machine. Handles and
// device addresses are `void *`.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_TARGET_SUPPORT_DRIVER_H
#define ROTA_TARGET_SUPPORT_DRIVER_H

#include "Support.h"

/// Values of `CUresult`.
enum {
  CudaSuccess = 0,
  CudaInvalidValue = 1,
  CudaOutOfMemory = 2,
  CudaNoBinaryForGpu = 209
};

/// A `CUlaunchAttribute` whose value is three numbers.
struct LaunchAttribute {
  int id;
  _Alignas(8) unsigned value[16];
};

struct LaunchConfig {
  unsigned grid[3], block[3], sharedBytes;
  void *stream;
  struct LaunchAttribute *attributes;
  unsigned numAttributes;
};

/// Each member is the function whose name is "cu" and the member's own.
struct Driver {
  int (*streamGetCtx)(void *stream, void **context);
  int (*streamSynchronize)(void *stream);
  int (*ctxGetCurrent)(void **context);
  int (*ctxSetCurrent)(void *context);
  int (*ctxGetId)(void *context, unsigned long long *id);
  int (*ctxGetDevice)(int *device);
  int (*deviceGetAttribute)(int *value, int attribute, int device);
  int (*moduleLoadData)(void **module, const void *image);
  int (*moduleGetFunction)(void **function, void *module, const char *name);
  int (*funcGetAttribute)(int *value, int attribute, void *function);
  int (*funcSetAttribute)(void *function, int attribute, int value);
  int (*launchKernelEx)(const struct LaunchConfig *, void *function,
                        void **parameters, void **extra);
  int (*memAlloc)(void **address, size_t bytes);
  int (*memFree)(void *address);
  int (*memAllocAsync)(void **address, size_t bytes, void *stream);
  int (*memFreeAsync)(void *address, void *stream);
  int (*memcpyHtoDAsync)(void *to, const void *from, size_t, void *stream);
  int (*memcpyDtoHAsync)(void *to, const void *from, size_t, void *stream);
  int (*memcpyDtoDAsync)(void *to, const void *from, size_t, void *stream);
  int (*memsetD8Async)(void *to, unsigned char, size_t count, void *stream);
  int (*memsetD32Async)(void *to, unsigned, size_t count, void *stream);
  int (*tensorMapEncodeTiled)(void *map, int type, unsigned rank, void *address,
                              const uint64_t *sizes, const uint64_t *strides,
                              const uint32_t *box, const uint32_t *steps,
                              int interleave, int swizzle, int promotion,
                              int fill);
};

/// Filled in once `rotaUseStream` has returned.
extern struct Driver rotaDriver;

/// Fails the call unless the driver's `result` is success.
void rotaCheck(int result);

/// What one context has of a module, a kernel or a global.
struct Instance;

/// Returns the handle that `instances` holds for the call's context. The first
/// time, `create` makes it from `recipe` and returns the driver's result.
void *rotaGetInstance(struct Instance **instances,
                      int (*create)(void **handle, const void *recipe),
                      const void *recipe);

/// Frees the device memory that `call` still holds. Returns the first error.
int rotaFreeDeviceBlocks(struct Call *call);

#endif // ROTA_TARGET_SUPPORT_DRIVER_H
