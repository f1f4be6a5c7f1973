//===- Driver.c - The driver, the context and the stream of a call --------===//

#include "Driver.h"

void *dlopen(const char *, int);
void *dlsym(void *, const char *);
void *malloc(size_t);
void free(void *);
// NOLINTBEGIN(readability-identifier-naming)
int pthread_mutex_lock(void *);
int pthread_mutex_unlock(void *);
// NOLINTEND(readability-identifier-naming)

/// The flag of `dlopen`.
enum { Now = 2 };

struct Driver rotaDriver;

/// A `pthread_mutex_t`, which starts as zeros and is at most 48 bytes in glibc
/// and musl. It guards what is loaded on first use.
static int64_t mutex[8];

static _Thread_local int lastError;

int rotaDriverError(void) { return lastError; }

void rotaCheck(int result) {
  if (result == CudaSuccess)
    return;
  lastError = result;
  rotaFail(result == CudaOutOfMemory ? OutOfMemory : DriverError);
}

static bool findFunctions(void *library) {
#define FIND(member, name) (rotaDriver.member = dlsym(library, name))
  // Only kernels that use TMA need this one.
  FIND(tensorMapEncodeTiled, "cuTensorMapEncodeTiled");
  return FIND(streamGetCtx, "cuStreamGetCtx") &&
         FIND(streamSynchronize, "cuStreamSynchronize") &&
         FIND(ctxGetCurrent, "cuCtxGetCurrent") &&
         FIND(ctxSetCurrent, "cuCtxSetCurrent") &&
         FIND(ctxGetId, "cuCtxGetId") && FIND(ctxGetDevice, "cuCtxGetDevice") &&
         FIND(deviceGetAttribute, "cuDeviceGetAttribute") &&
         FIND(moduleLoadData, "cuModuleLoadData") &&
         FIND(moduleGetFunction, "cuModuleGetFunction") &&
         FIND(funcGetAttribute, "cuFuncGetAttribute") &&
         FIND(funcSetAttribute, "cuFuncSetAttribute") &&
         FIND(launchKernelEx, "cuLaunchKernelEx") &&
         FIND(memAlloc, "cuMemAlloc_v2") && FIND(memFree, "cuMemFree_v2") &&
         FIND(memAllocAsync, "cuMemAllocAsync") &&
         FIND(memFreeAsync, "cuMemFreeAsync") &&
         FIND(memcpyHtoDAsync, "cuMemcpyHtoDAsync_v2") &&
         FIND(memcpyDtoHAsync, "cuMemcpyDtoHAsync_v2") &&
         FIND(memcpyDtoDAsync, "cuMemcpyDtoDAsync_v2") &&
         FIND(memsetD8Async, "cuMemsetD8Async") &&
         FIND(memsetD32Async, "cuMemsetD32Async");
#undef FIND
}

static bool loadDriver(void) {
  static bool isLoaded;
  if (__atomic_load_n(&isLoaded, __ATOMIC_ACQUIRE))
    return true;
  pthread_mutex_lock(mutex);
  bool found = isLoaded;
  if (!found) {
    void *library = dlopen("libcuda.so.1", Now);
    found = library && findFunctions(library);
    __atomic_store_n(&isLoaded, found, __ATOMIC_RELEASE);
  }
  pthread_mutex_unlock(mutex);
  return found;
}

void rotaCheckAlignment(const void *buffer, size_t alignment) {
  if ((uintptr_t)buffer % alignment != 0)
    rotaFail(Misaligned);
}

static void leaveStream(struct Call *call) {
  int result = rotaFreeDeviceBlocks(call);
  if (call->device.hasSwitchedContext) {
    int restored = rotaDriver.ctxSetCurrent(call->device.callersContext);
    result = result == CudaSuccess ? restored : result;
  }
  if (result != CudaSuccess && call->status == Success) {
    lastError = result;
    call->status = DriverError;
  }
}

/// Works in the stream's context, which need not be the thread's current one.
void rotaUseStream(void *stream) {
  lastError = CudaSuccess;
  if (!loadDriver())
    rotaFail(NoDriver);
  struct Call *call = rotaFrame->call;
  call->device.stream = stream;
  call->cleanUp = leaveStream;

  void *context = NULL;
  rotaCheck(rotaDriver.streamGetCtx(stream, &context));
  rotaCheck(rotaDriver.ctxGetId(context, &call->device.contextId));
  rotaCheck(rotaDriver.ctxGetCurrent(&call->device.callersContext));
  if (context != call->device.callersContext) {
    rotaCheck(rotaDriver.ctxSetCurrent(context));
    call->device.hasSwitchedContext = true;
  }
}

/// A list of these only grows, at its head, so it is read without the lock. A
/// destroyed context's address may come back, but never its ID.
struct Instance {
  struct Instance *next;
  unsigned long long contextId;
  void *handle;
};

static struct Instance *find(struct Instance **instances,
                             unsigned long long contextId) {
  struct Instance *instance = __atomic_load_n(instances, __ATOMIC_ACQUIRE);
  while (instance && instance->contextId != contextId)
    instance = instance->next;
  return instance;
}

static int add(struct Instance **instances, unsigned long long contextId,
               int (*create)(void **, const void *), const void *recipe) {
  struct Instance *instance = malloc(sizeof *instance);
  if (!instance)
    return CudaOutOfMemory;
  *instance = (struct Instance){*instances, contextId, NULL};
  int result = create(&instance->handle, recipe);
  if (result == CudaSuccess)
    __atomic_store_n(instances, instance, __ATOMIC_RELEASE);
  else
    free(instance);
  return result;
}

void *rotaGetInstance(struct Instance **instances,
                      int (*create)(void **, const void *),
                      const void *recipe) {
  unsigned long long contextId = rotaFrame->call->device.contextId;
  if (!find(instances, contextId)) {
    pthread_mutex_lock(mutex);
    int result = find(instances, contextId)
                     ? CudaSuccess
                     : add(instances, contextId, create, recipe);
    pthread_mutex_unlock(mutex);
    rotaCheck(result);
  }
  return find(instances, contextId)->handle;
}
