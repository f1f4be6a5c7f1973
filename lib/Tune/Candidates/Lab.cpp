//===- Lab.cpp - Where a study's work is done -----------------------------===//

#include "rota/Tune/Lab.h"

#include "rota/Runtime/Stopwatch.h"
#include "rota/Tune/Build.h"
#include "rota/Tune/Measure.h"
#include "rota/Tune/Search.h"

#include <deque>

using namespace rota;
using namespace rota::tuning;

static llvm::Error fillResult(const Workshop &workshop, const Subject &subject,
                              const Job &job, JobResult &result) {
  Candidate &candidate = result.candidate;
  switch (job.kind) {
  case Job::Kind::Build: {
    auto built = build(workshop, subject, job.choice, job.limits);
    if (built)
      candidate = std::move(built->front());
    return built.takeError();
  }
  case Job::Kind::Measure: {
    candidate = job.candidates.front();
    llvm::Error error =
        measure(workshop, subject, candidate, job.limits, job.best);
    candidate.library.clear();
    return error;
  }
  case Job::Kind::HoldFinal:
    return holdFinal(workshop, subject, job.candidates, job.limits)
        .moveInto(result.finalRace);
  case Job::Kind::Confirm:
    candidate.trial = job.candidates.front().trial;
    return confirm(workshop, subject, candidate.trial, job.limits);
  case Job::Kind::CheckMeasurable:
    if (succeeded(checkMeasurable(workshop, subject)))
      candidate.trial.status = Trial::Status::Verified;
    return llvm::Error::success();
  }
  llvm_unreachable("unknown kind of job");
}

llvm::Expected<JobResult> rota::tuning::doJob(const Workshop &workshop,
                                              const Subject &subject,
                                              const Job &job) {
  Stopwatch stopwatch;
  JobResult result;
  if (llvm::Error error = fillResult(workshop, subject, job, result))
    return error;
  result.seconds = stopwatch.getSeconds();
  return result;
}

llvm::Expected<std::vector<JobResult>> Lab::doAll(const Subject &subject,
                                                  std::vector<Job> jobs) {
  std::vector<JobResult> results(jobs.size());
  for (auto [ticket, job] : llvm::enumerate(jobs))
    start(ticket, subject, std::move(job));
  for (size_t left = results.size(); left > 0; --left) {
    llvm::Expected<std::pair<size_t, JobResult>> ended = await();
    if (!ended)
      return ended.takeError();
    results[ended->first] = std::move(ended->second);
  }
  return results;
}

llvm::Expected<JobResult> Lab::doOne(const Subject &subject, Job job) {
  llvm::Expected<std::vector<JobResult>> results =
      doAll(subject, {std::move(job)});
  if (!results)
    return results.takeError();
  return std::move(results->front());
}

namespace {
/// Does nothing until it is waited for, and so sees a whole batch of builds.
class LocalLab : public Lab {
public:
  explicit LocalLab(const Workshop &workshop) : workshop(workshop) {}

  size_t getRoom(size_t underWay) const override {
    return underWay > 0
               ? 0
               : std::max<size_t>(Search::kLeastBatch, 2 * workshop.jobs);
  }
  size_t getMeasuringRoom() const override { return 1; }
  bool isLocal() const override { return true; }

  void start(size_t ticket, const Subject &subject, Job job) override {
    this->subject = &subject;
    (job.kind == Job::Kind::Build ? builds : others)
        .emplace_back(ticket, std::move(job));
  }
  llvm::Expected<std::pair<size_t, JobResult>> await() override;

private:
  llvm::Error buildAll();

  const Workshop &workshop;
  const Subject *subject = nullptr;
  std::deque<std::pair<size_t, Job>> builds, others;
  std::deque<std::pair<size_t, JobResult>> ended;
};
} // namespace

/// The builds of a batch share their limits and their filter.
llvm::Error LocalLab::buildAll() {
  Stopwatch stopwatch;
  const Job &first = builds.front().second;
  auto choices = llvm::map_to_vector(
      builds, [](const auto &entry) { return entry.second.choice; });
  llvm::Expected<std::vector<Candidate>> candidates =
      build(workshop, *subject, choices, first.limits,
            first.filter ? BuildFilter(first.filter) : nullptr);
  if (!candidates)
    return candidates.takeError();
  double share = stopwatch.getSeconds() / static_cast<double>(builds.size());
  for (auto [entry, candidate] : llvm::zip_equal(builds, *candidates))
    ended.emplace_back(entry.first, JobResult{std::move(candidate), {}, share});
  builds.clear();
  return llvm::Error::success();
}

llvm::Expected<std::pair<size_t, JobResult>> LocalLab::await() {
  if (!builds.empty())
    if (llvm::Error error = buildAll())
      return error;
  if (ended.empty()) {
    auto &[ticket, job] = others.front();
    llvm::Expected<JobResult> result = doJob(workshop, *subject, job);
    if (!result)
      return result.takeError();
    ended.emplace_back(ticket, std::move(*result));
    others.pop_front();
  }
  std::pair<size_t, JobResult> next = std::move(ended.front());
  ended.pop_front();
  return next;
}

std::unique_ptr<Lab> Lab::createLocal(const Workshop &workshop) {
  return std::make_unique<LocalLab>(workshop);
}
