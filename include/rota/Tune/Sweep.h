//===- Sweep.h - Runs a sweep from start to end -----------------*- C++ -*-===//

#ifndef ROTA_TUNE_SWEEP_H
#define ROTA_TUNE_SWEEP_H

#include "rota/Runtime/DeviceChoice.h"
#include "rota/Tune/SweepFile.h"

namespace rota::tuning {

/// What the command line adds to a sweep file.
struct SweepOptions {
  /// Searched ahead of the file's own.
  std::vector<std::string> includeDirs;
  std::optional<int64_t> threads;
  DeviceChoice device = DeviceChoice::Auto;
  bool isUnchecked = false;
  /// What `rota-runner` has measured of a bundle.
  std::optional<std::string> results;
};

/// Tunes each kernel, as far as the database does not already hold its trials,
/// and writes the sweep's files. Every failure has been diagnosed. The caller
/// must have started no thread and no GPU driver.
LogicalResult runSweep(const SweepFile &sweep, const SweepOptions &options);

} // namespace rota::tuning

#endif // ROTA_TUNE_SWEEP_H
