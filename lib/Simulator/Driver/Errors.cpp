//===- Errors.cpp - The names of the driver's errors ----------------------===//

#include "Driver/Api.h"

using namespace rota;
using namespace rota::sim;

namespace {
struct Description {
  Error error;
  const char *name, *text;
};
} // namespace

static constexpr Description kDescriptions[] = {
    {Error::Success, "CUDA_SUCCESS", "no error"},
    {Error::InvalidValue, "CUDA_ERROR_INVALID_VALUE", "invalid argument"},
    {Error::OutOfMemory, "CUDA_ERROR_OUT_OF_MEMORY", "out of memory"},
    {Error::NotInitialized, "CUDA_ERROR_NOT_INITIALIZED",
     "cuInit has not been called"},
    {Error::NoDevice, "CUDA_ERROR_NO_DEVICE", "there is no device"},
    {Error::InvalidDevice, "CUDA_ERROR_INVALID_DEVICE",
     "there is no such device"},
    {Error::InvalidImage, "CUDA_ERROR_INVALID_IMAGE",
     "the image is not a module"},
    {Error::InvalidContext, "CUDA_ERROR_INVALID_CONTEXT", "no valid context"},
    {Error::NoBinaryForGpu, "CUDA_ERROR_NO_BINARY_FOR_GPU",
     "the simulator runs only PTX"},
    {Error::InvalidPtx, "CUDA_ERROR_INVALID_PTX", "the PTX was rejected"},
    {Error::FileNotFound, "CUDA_ERROR_FILE_NOT_FOUND",
     "the file cannot be read"},
    {Error::InvalidHandle, "CUDA_ERROR_INVALID_HANDLE",
     "a handle is stale or of another context"},
    {Error::NotFound, "CUDA_ERROR_NOT_FOUND", "there is no such symbol"},
    {Error::IllegalAddress, "CUDA_ERROR_ILLEGAL_ADDRESS",
     "a kernel accessed memory out of bounds"},
    {Error::LaunchOutOfResources, "CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES",
     "the launch needs too many resources"},
    {Error::LaunchTimeout, "CUDA_ERROR_LAUNCH_TIMEOUT",
     "a kernel would never end"},
    {Error::ContextIsDestroyed, "CUDA_ERROR_CONTEXT_IS_DESTROYED",
     "the context was destroyed"},
    {Error::Assert, "CUDA_ERROR_ASSERT", "an assertion failed in a kernel"},
    {Error::HardwareStackError, "CUDA_ERROR_HARDWARE_STACK_ERROR",
     "a kernel overflowed its stack"},
    {Error::IllegalInstruction, "CUDA_ERROR_ILLEGAL_INSTRUCTION",
     "a kernel misused an instruction"},
    {Error::MisalignedAddress, "CUDA_ERROR_MISALIGNED_ADDRESS",
     "a kernel used a misaligned address"},
    {Error::LaunchFailed, "CUDA_ERROR_LAUNCH_FAILED", "a kernel faulted"},
    {Error::CooperativeLaunchTooLarge,
     "CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE",
     "the blocks cannot all be resident"},
    {Error::NotSupported, "CUDA_ERROR_NOT_SUPPORTED", "not supported"},
    {Error::InvalidClusterSize, "CUDA_ERROR_INVALID_CLUSTER_SIZE",
     "the cluster size is not valid"},
};

static Error describe(Error error, const char *Description::*field,
                      const char **text) {
  if (!text)
    return Error::InvalidValue;
  *text = nullptr;
  for (const Description &description : kDescriptions)
    if (description.error == error)
      *text = description.*field;
  return *text ? Error::Success : Error::InvalidValue;
}

ROTA_DRIVER_API cuGetErrorName(Error error, const char **name) {
  return describe(error, &Description::name, name);
}

ROTA_DRIVER_API cuGetErrorString(Error error, const char **text) {
  return describe(error, &Description::text, text);
}
