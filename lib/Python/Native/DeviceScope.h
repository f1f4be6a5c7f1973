//===- DeviceScope.h - The GPU that a call's arrays are on ------*- C++ -*-===//

#ifndef ROTA_LIB_PYTHON_NATIVE_DEVICESCOPE_H
#define ROTA_LIB_PYTHON_NATIVE_DEVICESCOPE_H

#include "rota/Runtime/CudaDriver.h"

#include <optional>

namespace rota::python {

/// The default stream is that of the current context, which need not be the one
/// of the arrays' GPU. This makes it so for the length of a call.
class DeviceScope {
public:
  DeviceScope() = default;
  DeviceScope(const DeviceScope &) = delete;
  DeviceScope &operator=(const DeviceScope &) = delete;
  ~DeviceScope();

  Status enter(int ordinal);

private:
  /// Set once the context is pushed.
  std::optional<cuda::Driver> driver;
};

} // namespace rota::python

#endif // ROTA_LIB_PYTHON_NATIVE_DEVICESCOPE_H
