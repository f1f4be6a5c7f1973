// A CUDA driver that runs nothing. It records what a kernel asks of it, and can
// fail any call. Link with `-rdynamic -Wl,--wrap=dlopen`.

#ifndef ROTA_TEST_TARGET_INPUTS_FAKE_DRIVER_H
#define ROTA_TEST_TARGET_INPUTS_FAKE_DRIVER_H

#include "expect.h"

#include <stdint.h>
#include <string.h>
#include <unistd.h>

enum { InvalidContext = 201, NoBinaryForGpu = 209, Injected = 999 };
enum { SharedLimit = 166912, StaticShared = 1024 };

struct Context {
  unsigned long long id;
};

// NOLINTNEXTLINE(readability-identifier-naming): CUDA's name.
struct CUstream_st {
  struct Context *context;
};

struct Attribute {
  int id, padding;
  unsigned value[16];
};

struct Config {
  unsigned grid[3], block[3], sharedBytes;
  struct CUstream_st *stream;
  const struct Attribute *attributes;
  unsigned numAttributes;
};

static struct {
  bool isInstalled, rejectsCubins;
  int capability;
  /// If positive, counts calls down to one that returns `Injected`.
  _Atomic int callsUntilFailure;

  _Atomic int cubinLoads, ptxLoads, launches, waits, uploads, temporaries;
  int ptxCapability, dynamicSharedLimit;
} fake;

static _Thread_local struct Context *current;
static _Thread_local struct Config lastLaunch;

static int finishCall(void) {
  if (fake.callsUntilFailure == 0)
    return 0;
  return --fake.callsUntilFailure == 0 ? Injected : 0;
}

/// No page has this address, so host code that touches it crashes.
static void *getDeviceAddress(void) {
  static _Atomic uintptr_t next = 1ULL << 62;
  return (void *)(next += 256); // NOLINT(performance-no-int-to-ptr)
}

// NOLINTBEGIN(readability-identifier-naming,bugprone-reserved-identifier,misc-definitions-in-headers)
void *__real_dlopen(const char *name, int flags);
void *__wrap_dlopen(const char *name, int flags) {
  EXPECT(strcmp(name, "libcuda.so.1") == 0);
  return fake.isInstalled ? __real_dlopen(NULL, flags) : NULL;
}

int cuStreamGetCtx(struct CUstream_st *stream, struct Context **context) {
  *context = stream ? stream->context : current;
  return *context ? finishCall() : InvalidContext;
}

int cuCtxGetCurrent(struct Context **context) {
  *context = current;
  return finishCall();
}

int cuCtxSetCurrent(struct Context *context) {
  current = context;
  return 0;
}

int cuCtxGetId(struct Context *context, unsigned long long *id) {
  *id = context->id;
  return finishCall();
}

int cuCtxGetDevice(int *device) {
  *device = 0;
  return finishCall();
}

int cuDeviceGetAttribute(int *value, int attribute, int device) {
  EXPECT(device == 0);
  *value = SharedLimit;
  if (attribute != 97)
    *value = attribute == 75 ? fake.capability / 10 : fake.capability % 10;
  return finishCall();
}

/// A module's and a function's handle is the ID of its context.
int cuModuleLoadData(unsigned long long *module, const char *image) {
  *module = current->id;
  usleep(1000); // Lets other threads catch up.
  if (strncmp(image, "\177ELF", 4) == 0) {
    ++fake.cubinLoads;
    return fake.rejectsCubins ? NoBinaryForGpu : finishCall();
  }
  ++fake.ptxLoads;
  fake.ptxCapability = (int)strtol(strstr(image, ".target sm_") + 11, NULL, 10);
  return finishCall();
}

int cuModuleGetFunction(unsigned long long *function, unsigned long long module,
                        const char *name) {
  EXPECT(strstr(name, "_kernel"));
  *function = module;
  return finishCall();
}

int cuFuncGetAttribute(int *value, int attribute, unsigned long long function) {
  EXPECT(attribute == 1 && function == current->id);
  *value = StaticShared;
  return finishCall();
}

int cuFuncSetAttribute(unsigned long long function, int attribute, int value) {
  EXPECT(attribute == 8 && function == current->id);
  fake.dynamicSharedLimit = value;
  return finishCall();
}

int cuLaunchKernelEx(const struct Config *config, unsigned long long function,
                     void **parameters, void **extra) {
  EXPECT(function == current->id && parameters && !extra);
  EXPECT(!config->stream || config->stream->context == current);
  lastLaunch = *config;
  ++fake.launches;
  return finishCall();
}

int cuMemAllocAsync(void **address, size_t bytes, struct CUstream_st *stream) {
  EXPECT(bytes > 0 && stream);
  *address = getDeviceAddress();
  int result = finishCall();
  fake.temporaries += result == 0;
  return result;
}

int cuMemFreeAsync(void *address, struct CUstream_st *stream) {
  EXPECT(address && stream);
  --fake.temporaries;
  return finishCall();
}

int cuMemAlloc_v2(void **address, size_t bytes) {
  EXPECT(bytes > 0);
  *address = getDeviceAddress();
  return finishCall();
}

int cuMemcpyHtoDAsync_v2(void *to, const float *from, size_t bytes) {
  EXPECT(to && bytes == 16 && from[3] == 4);
  ++fake.uploads;
  return finishCall();
}

int cuStreamSynchronize(void) {
  ++fake.waits;
  return finishCall();
}

int cuMemFree_v2(void) { return finishCall(); }
int cuMemcpyDtoHAsync_v2(void) { return finishCall(); }
int cuMemcpyDtoDAsync_v2(void) { return finishCall(); }
int cuMemsetD8Async(void) { return finishCall(); }
int cuMemsetD32Async(void) { return finishCall(); }
// NOLINTEND(readability-identifier-naming,bugprone-reserved-identifier,misc-definitions-in-headers)

#endif // ROTA_TEST_TARGET_INPUTS_FAKE_DRIVER_H
