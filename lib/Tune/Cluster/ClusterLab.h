//===- ClusterLab.h - Has a cluster's workers do the jobs -------*- C++ -*-===//

#ifndef ROTA_LIB_TUNE_CLUSTER_CLUSTERLAB_H
#define ROTA_LIB_TUNE_CLUSTER_CLUSTERLAB_H

#include "../Output/Progress.h"
#include "Kit.h"
#include "Relay.h"

namespace rota::tuning {

/// Builds on any worker, and measures on one kind of machine.
class ClusterLab : public Lab {
public:
  /// Waits for a worker that can measure `sweep`'s target, and chooses the
  /// kind.
  static llvm::Expected<std::unique_ptr<ClusterLab>>
  connect(const SweepFile &sweep, const SweepOptions &options,
          Progress &progress);

  ClusterLab(std::unique_ptr<Relay> relay, Progress &progress)
      : relay(std::move(relay)), progress(progress) {}

  /// The caller completes it before the first job, but for the subject.
  Kit &getKit() { return kit; }

  size_t getRoom(size_t underWay) const override;
  size_t getMeasuringRoom() const override;
  bool isLocal() const override { return false; }
  void start(size_t ticket, const Subject &subject, Job job) override;
  llvm::Expected<std::pair<size_t, JobResult>> await() override;

private:
  /// Returns the next message, having acted on it unless it is a job's reply.
  llvm::Expected<llvm::json::Object> receive();
  llvm::Error chooseMachine(const SweepFile &sweep,
                            const ClusterOptions &options);
  size_t countDevices() const;

  std::unique_ptr<Relay> relay;
  Progress &progress;
  Kit kit;
  /// The subject whose kit the relay has.
  const Subject *subject = nullptr;

  /// The relay knows a kind of machine by its encoding.
  std::string machineKey;
  std::map<std::string, int64_t> devicesByMachine;
  int64_t builders = 0;
  /// Jobs overlap, so each is charged the time since the last one ended.
  Stopwatch sinceLastResult;
  std::map<size_t, Job::Kind> kindsByTicket;
};

} // namespace rota::tuning

#endif // ROTA_LIB_TUNE_CLUSTER_CLUSTERLAB_H
