//===- Lab.h - Where a study's work is done ---------------------*- C++ -*-===//

#ifndef ROTA_TUNE_LAB_H
#define ROTA_TUNE_LAB_H

#include "rota/Tune/Workshop.h"

#include <functional>

namespace rota::tuning {

/// A piece of work on a subject. It is plain data, so it can be done anywhere.
struct Job {
  /// Each stands for the function of that name in Build.h or Measure.h.
  enum class Kind : uint8_t {
    Build,
    Measure,
    HoldFinal,
    Confirm,
    CheckMeasurable
  };

  Kind kind = Kind::Build;
  CandidateLimits limits = {};
  /// What to build.
  KnobChoice choice = {};
  /// What to measure or to confirm, or the finalists.
  std::vector<Candidate> candidates = {};
  std::optional<double> best = std::nullopt;
  /// Lets a build stop early. Another machine cannot ask it, and does without.
  std::function<bool(const Trial &)> filter = nullptr;
};

struct JobResult {
  /// Only a build returns a library.
  Candidate candidate = {};
  Final finalRace = {};
  /// The part of the sweep's time that went into the job.
  double seconds = 0;
};

/// Does `job` on this machine. Fails only if the machine is to blame.
llvm::Expected<JobResult> doJob(const Workshop &workshop,
                                const Subject &subject, const Job &job);

/// Does jobs, on this machine or on others.
class Lab {
public:
  /// Builds on all cores, and measures while nothing is built.
  static std::unique_ptr<Lab> createLocal(const Workshop &workshop);

  virtual ~Lab() = default;

  /// How many more candidates it should get, with `underWay` not yet recorded.
  virtual size_t getRoom(size_t underWay) const = 0;
  /// How many measurements it should have at once.
  virtual size_t getMeasuringRoom() const = 0;
  /// Whether other sweeps on this machine would disturb its times.
  virtual bool isLocal() const = 0;

  /// `ticket` is the caller's name for the job. All that are under way must
  /// have one subject.
  virtual void start(size_t ticket, const Subject &subject, Job job) = 0;

  /// Waits for a job that was started. Each ends once.
  virtual llvm::Expected<std::pair<size_t, JobResult>> await() = 0;

  /// Does `jobs`, while no other is under way. The results are in their order.
  llvm::Expected<std::vector<JobResult>> doAll(const Subject &subject,
                                               std::vector<Job> jobs);
  llvm::Expected<JobResult> doOne(const Subject &subject, Job job);
};

} // namespace rota::tuning

#endif // ROTA_TUNE_LAB_H
