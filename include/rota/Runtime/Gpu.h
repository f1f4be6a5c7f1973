//===- Gpu.h - A GPU or the simulator, ready for use ------------*- C++ -*-===//

#ifndef ROTA_RUNTIME_GPU_H
#define ROTA_RUNTIME_GPU_H

#include "rota/Runtime/SimulatorControls.h"

#include <memory>
#include <span>

namespace rota {

/// A compute capability, as in a chip's name: 90 is 9.0.
using Capability = int;

/// Whether a device can run a kernel that was compiled for `chip`, from its
/// cubin or by compiling its PTX.
bool canRun(Capability device, std::string_view chip);

/// Keeps a device's primary context current on the thread that opened it.
class Gpu {
public:
  struct Description {
    cuda::Device device = 0;
    /// As `NVIDIA H200`.
    std::string name;
    Capability capability = 0;
  };

  /// Finds the driver's first device that can run one of `chips`.
  static Result<Description> find(const cuda::Driver &driver,
                                  std::span<const std::string> chips);

  /// Opens that device. The simulator becomes the first of `chips`.
  static Result<std::shared_ptr<Gpu>> open(const cuda::Driver &driver,
                                           std::span<const std::string> chips);

  Gpu(const Gpu &) = delete;
  Gpu &operator=(const Gpu &) = delete;
  ~Gpu();

  const cuda::Driver &getDriver() const { return driver; }
  const Description &getDescription() const { return description; }

  /// Null on a real GPU.
  SimulatorControls *getSimulator() {
    return simulator ? &*simulator : nullptr;
  }

  /// Takes a new context, which is the only way to get over a kernel's fault.
  /// No buffer may be left in the old one.
  Status renewContext();

private:
  explicit Gpu(const cuda::Driver &driver)
      : driver(driver), simulator(SimulatorControls::find(driver)) {}

  Status releaseContext();

  cuda::Driver driver;
  std::optional<SimulatorControls> simulator;
  Description description;
  cuda::Context context = nullptr;
};

} // namespace rota

#endif // ROTA_RUNTIME_GPU_H
