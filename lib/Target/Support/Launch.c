//===- Launch.c - Loads modules, and launches their kernels ---------------===//

#include "Driver.h"

/// Values of the driver's enumerations.
enum {
  DeviceMultiprocessors = 16,
  DeviceMajor = 75,
  DeviceMinor = 76,
  DeviceSharedOptIn = 97,
  FunctionStaticShared = 1,
  FunctionMaxDynamicShared = 8,
  LaunchClusterSize = 4
};

/// One of a module's cubins or PTX texts. They lie end to end, the best first,
/// up to one whose size is 0. `packImages` writes them.
struct Image {
  /// The range of compute capabilities that it runs on.
  uint32_t oldest, newest;
  uint64_t size;
  char bytes[];
};

static int getDeviceAttribute(int attribute, int *value) {
  int device = 0;
  int result = rotaDriver.ctxGetDevice(&device);
  return result == CudaSuccess
             ? rotaDriver.deviceGetAttribute(value, attribute, device)
             : result;
}

int64_t rotaNumMultiprocessors(void) {
  int count = 0;
  rotaCheck(getDeviceAttribute(DeviceMultiprocessors, &count));
  return count;
}

static int loadModule(void **module, const void *images) {
  int major = 0, minor = 0;
  int result = getDeviceAttribute(DeviceMajor, &major);
  if (result == CudaSuccess)
    result = getDeviceAttribute(DeviceMinor, &minor);
  if (result != CudaSuccess)
    return result;

  uint32_t capability = (10 * major) + minor;
  result = CudaNoBinaryForGpu;
  for (const struct Image *image = images;
       image->size != 0 && result == CudaNoBinaryForGpu;
       image = (const struct Image *)(image->bytes + image->size))
    if (image->oldest <= capability && capability <= image->newest)
      result = rotaDriver.moduleLoadData(module, image->bytes);
  return result;
}

struct Kernel {
  void *module;
  const char *name;
};

/// Opts in to all the shared memory that there is. To raise the limit launch by
/// launch would race with other threads.
static int loadKernel(void **function, const void *recipe) {
  const struct Kernel *kernel = recipe;
  int limit = 0, used = 0;
  int result =
      rotaDriver.moduleGetFunction(function, kernel->module, kernel->name);
  if (result == CudaSuccess)
    result = getDeviceAttribute(DeviceSharedOptIn, &limit);
  if (result == CudaSuccess)
    result =
        rotaDriver.funcGetAttribute(&used, FunctionStaticShared, *function);
  if (result == CudaSuccess)
    result = rotaDriver.funcSetAttribute(*function, FunctionMaxDynamicShared,
                                         limit - used);
  return result;
}

struct Shape {
  int64_t grid[3], block[3], sharedBytes;
  /// Zeros for a launch without clusters.
  int64_t cluster[3];
};

static unsigned narrow(int64_t size) {
  rotaCheck(size == (unsigned)size ? CudaSuccess : CudaInvalidValue);
  return size;
}

void rotaLaunch(const struct Image *images, struct Instance **modules,
                const char *name, struct Instance **functions,
                const struct Shape *shape, void **parameters) {
  // The driver rejects an empty grid, which an empty tensor gives.
  if (shape->grid[0] <= 0 || shape->grid[1] <= 0 || shape->grid[2] <= 0)
    return;
  struct LaunchAttribute cluster = {.id = LaunchClusterSize};
  struct LaunchConfig config = {.sharedBytes = narrow(shape->sharedBytes),
                                .stream = rotaFrame->call->device.stream};
  for (int dim = 0; dim < 3; ++dim) {
    config.grid[dim] = narrow(shape->grid[dim]);
    config.block[dim] = narrow(shape->block[dim]);
    cluster.value[dim] = narrow(shape->cluster[dim]);
    if (cluster.value[dim] != 0) {
      config.attributes = &cluster;
      config.numAttributes = 1;
    }
  }

  struct Kernel kernel = {rotaGetInstance(modules, loadModule, images), name};
  void *function = rotaGetInstance(functions, loadKernel, &kernel);
  rotaCheck(rotaDriver.launchKernelEx(&config, function, parameters, NULL));
}
