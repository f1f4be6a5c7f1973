//===- Workshop.h - What builds and measures candidates ---------*- C++ -*-===//

#ifndef ROTA_TUNE_WORKSHOP_H
#define ROTA_TUNE_WORKSHOP_H

#include "rota/Runtime/DeviceChoice.h"
#include "rota/Support/IsolatedTask.h"
#include "rota/Tune/Subject.h"

namespace rota::tuning {

struct Candidate {
  /// Its status says why there is no library, if there is none.
  Trial trial;
  std::string library = {};
  /// Whether other work took the cores while it was timed.
  bool wasContended = false;
};

struct CandidateLimits {
  double seconds;
  uint64_t bytes;
};

/// What building and measuring share. Each does its work in forks, so the
/// caller must have started no thread and no GPU driver.
struct Workshop {
  Engine &engine;
  Schedule &schedule;
  DeviceChoice device;
  /// How many candidates are built at once.
  unsigned jobs;
  /// Whether kernels run in the simulator, and so have no time.
  bool isSimulated = false;
};

/// Starts a candidate's work, which prints nothing.
llvm::Expected<IsolatedTask> startConfined(IsolatedTask::Work work,
                                           const CandidateLimits &limits);

/// Has `trial` say why the task did not succeed; `failure` is for an error that
/// it diagnosed. Fails if the machine is to blame, as with a full disk.
llvm::Error recordFailure(Trial &trial, const IsolatedTask::Outcome &outcome,
                          Trial::Status failure, const CandidateLimits &limits);

} // namespace rota::tuning

#endif // ROTA_TUNE_WORKSHOP_H
