//===- Sweep.h - Runs a sweep from start to end -----------------*- C++ -*-===//

#ifndef ROTA_TUNE_SWEEP_H
#define ROTA_TUNE_SWEEP_H

#include "rota/Runtime/DeviceChoice.h"
#include "rota/Support/Limits.h"
#include "rota/Tune/SweepFile.h"

namespace rota::tuning {

/// How to reach a Dask cluster. With no scheduler and no socket, there is none.
struct ClusterOptions {
  bool isUsed() const { return scheduler || socket; }

  /// An address, or a scheduler's file.
  std::optional<std::string> scheduler;
  /// Leads to a Python process that has a client already.
  std::optional<int> socket;
  /// A part of the name of the machines that are to measure.
  std::string machine;
  /// How long to do without a worker.
  double waitSeconds = 30;
};

/// What the command line adds to a sweep file.
struct SweepOptions {
  /// Searched ahead of the file's own.
  std::vector<std::string> includeDirs;
  std::optional<int64_t> threads;
  DeviceChoice device = DeviceChoice::Auto;
  bool isUnchecked = false;
  /// What `rota-runner` has measured of a bundle.
  std::optional<std::string> results;
  ClusterOptions cluster = {};
  /// For the workers. This process has set them already.
  ChosenLimits limits = {};
  /// Whether the files that were written are listed as JSON.
  bool printsJson = false;
};

/// Tunes each kernel, as far as the database does not already hold its trials,
/// and writes the sweep's files. Every failure has been diagnosed. The caller
/// must have started no thread and no GPU driver.
LogicalResult runSweep(const SweepFile &sweep, const SweepOptions &options);

} // namespace rota::tuning

#endif // ROTA_TUNE_SWEEP_H
