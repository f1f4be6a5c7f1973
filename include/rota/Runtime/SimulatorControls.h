//===- SimulatorControls.h - Steers the loaded simulator --------*- C++ -*-===//

#ifndef ROTA_RUNTIME_SIMULATORCONTROLS_H
#define ROTA_RUNTIME_SIMULATORCONTROLS_H

#include "rota/Runtime/CudaDriver.h"
#include "rota/Simulator/Control.h"

#include <optional>
#include <vector>

namespace rota {

/// What the simulator offers beyond the driver API.
class SimulatorControls {
public:
  /// Returns nothing if `driver` is a real one.
  static std::optional<SimulatorControls> find(const cuda::Driver &driver);

  /// Makes the simulator a strict `chip`, unless `ROTA_SIM_CHIP` names another.
  Status selectChip(const std::string &chip);

  /// Unless it is strict, a missing fence is only a warning. This restarts it.
  Status setStrict(bool isStrict);

  /// Forgets the reports and counters. From now on, a launch of more than
  /// `sampleAboveSteps` runs only some of its blocks, unless that is zero.
  Status restart(uint64_t sampleAboveSteps);

  /// See `rota_sim_watch_unwritten`. This outlasts a restart.
  void watchUnwritten(std::optional<uint8_t> filler, bool isRepeatable);

  RotaSimCounters getCounters() const;

  /// These last until the next restart.
  std::vector<RotaSimReport> getReports() const;

  /// For each of `size` bytes, whether the latest launch wrote it.
  Result<std::vector<uint8_t>> getWritten(cuda::Address address,
                                          size_t size) const;

private:
  explicit SimulatorControls(const cuda::Driver &driver) : driver(driver) {}

  cuda::Driver driver;
  std::string chip;
  bool isStrict = true;
};

} // namespace rota

#endif // ROTA_RUNTIME_SIMULATORCONTROLS_H
