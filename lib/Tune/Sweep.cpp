//===- Sweep.cpp - Runs a sweep from start to end -------------------------===//

#include "rota/Tune/Sweep.h"

#include "Cluster/ClusterLab.h"
#include "Output/SweepFiles.h"
#include "Plan.h"
#include "Remote/Handover.h"
#include "Study.h"
#include "rota/Support/Activity.h"
#include "rota/Tune/Measure.h"

#include "llvm/Support/Threading.h"

using namespace rota;
using namespace rota::tuning;

namespace {
class Sweep {
public:
  Sweep(const SweepFile &file, const Plan &plan, const Workshop &workshop,
        Lab &lab, Database &database, Progress &progress)
      : file(file), plan(plan), workshop(workshop), lab(lab),
        database(database), progress(progress) {}

  llvm::Error tuneAll();

  std::vector<KernelOutcome> outcomes;
  Handover handover;

private:
  llvm::Expected<KernelOutcome> tune(const Plan::Item &item,
                                     std::optional<double> maxSeconds);

  const SweepFile &file;
  const Plan &plan;
  const Workshop &workshop;
  Lab &lab;
  Database &database;
  Progress &progress;
};
} // namespace

llvm::Expected<KernelOutcome> Sweep::tune(const Plan::Item &item,
                                          std::optional<double> maxSeconds) {
  const Subject &subject = item.subject;
  llvm::Expected<KernelOutcome> outcome =
      KernelOutcome::open(database, item, item.key, file);
  if (!outcome)
    return outcome;
  Ledger &ledger = *outcome->ledger;

  size_t number = outcomes.size() + 1, count = plan.items.size();
  progress.begin(llvm::formatv("tuning {0} at {1} ({2} of {3})", subject.name,
                               subject.places.front(), number, count),
                 file.maxTrials, maxSeconds, count - number);
  if (uint64_t trials = ledger.getTally().trials)
    progress.note("resuming, with " + Twine(trials) +
                  " trials from the database");

  Study study(lab, file, subject, ledger, progress);
  if (llvm::Error error = study.search(maxSeconds))
    return error;
  if (llvm::Error error =
          workshop.isSimulated
              ? handover.complete(*outcome, workshop, study, file, progress)
              : outcome->conclude(study.chooseWinner()))
    return error;
  return outcome;
}

llvm::Error Sweep::tuneAll() {
  ScopedActivity activity(file.source->getPath(), 0, 0,
                          "tuning (the same command resumes)");
  std::optional<double> secondsLeft = file.maxSeconds;
  for (const Plan::Item &item : plan.items) {
    std::optional<double> share;
    if (secondsLeft)
      share = *secondsLeft /
              static_cast<double>(plan.items.size() - outcomes.size());
    llvm::Expected<KernelOutcome> outcome = tune(item, share);
    progress.clear();
    if (!outcome)
      return outcome.takeError();
    if (secondsLeft && share)
      *secondsLeft -= std::min(*share, outcome->ledger->getTally().seconds);
    llvm::outs() << item.subject.name << " at " << item.subject.places.front()
                 << ": " << outcome->describe() << '\n';
    llvm::outs().flush();
    outcomes.push_back(std::move(*outcome));
  }
  return llvm::Error::success();
}

static void warnOfUnreachedKnobs(const SweepFile &file,
                                 const Schedule &schedule,
                                 ArrayRef<KernelOutcome> outcomes) {
  if (!file.knobs)
    return;
  for (const KnobEntry &entry : file.knobs->value) {
    StringRef name =
        llvm::cantFail(findKnob(schedule.getKnobs(), entry.name.value))
            ->getName();
    auto reaches = [&](const KernelOutcome &outcome) {
      const Space &space = outcome.ledger->getSpace();
      return llvm::any_of(space.getReached(), [&](unsigned index) {
        return space.getDimensions()[index].getName() == name;
      });
    };
    if (llvm::none_of(outcomes, reaches))
      file.source->emitWarning(entry.name.place,
                               "no trial has reached knob '" + name + "'");
  }
}

static LogicalResult requireValidCandidate(const SweepFile &file,
                                           const KernelOutcome &outcome) {
  const Ledger::Tally &tally = outcome.ledger->getTally();
  if (tally.valid > 0)
    return success();
  std::string subject = outcome.getSubject().name;
  if (tally.trials == 0 && tally.brokenConstraint) {
    const auto &[text, place] = tally.brokenConstraint->getText();
    return file.source->emitError(
        place, "the space of " + subject +
                   " is empty: no point satisfies the constraint \"" + text +
                   "\"");
  }
  SMLoc place = file.knobs ? file.knobs->place : file.schedule.place;
  if (!tally.failure)
    return file.source->emitError(place,
                                  "no candidate for " + subject + " was tried");
  if (tally.trials == 0 && tally.failure->status == Trial::Status::Excluded)
    return file.source->emitError(
        place, "the space of " + subject +
                   " is emptied by a constraint of the schedule: " +
                   tally.failure->reason);
  return file.source->emitError(
      place, llvm::formatv(
                 "no valid candidate for {0} among {1}; the last, {2}, has "
                 "the status '{3}': {4}",
                 subject, std::max<uint64_t>(tally.trials, 1),
                 tally.failure->isDefault ? "the default"
                                          : tally.failure->describeKnobs(),
                 getStatusName(tally.failure->status), tally.failure->reason));
}

static LogicalResult reportError(llvm::Error error) {
  llvm::errs() << "rota: error: " << toString(std::move(error)) << '\n';
  return failure();
}

LogicalResult rota::tuning::runSweep(const SweepFile &file,
                                     const SweepOptions &options) {
  std::vector<std::string> includeDirs = options.includeDirs;
  llvm::append_range(includeDirs, file.includeDirs);
  Engine engine(includeDirs);
  Progress progress(llvm::errs());
  std::unique_ptr<ClusterLab> cluster;
  // What is imported has been measured already.
  if (options.cluster.isUsed() && !options.results)
    if (llvm::Error error =
            ClusterLab::connect(file, options, progress).moveInto(cluster))
      return reportError(std::move(error));
  FailureOr<Plan> plan = Plan::make(
      engine, file, options, cluster ? &cluster->getKit().machine : nullptr);
  if (failed(plan) || failed(prepareFolders(file)))
    return failure();
  llvm::Expected<Database> database = Database::open(file.database.value);
  if (!database)
    return file.source->emitError(file.database.place,
                                  toString(database.takeError()));

  Workshop workshop{engine, plan->schedule, plan->device,
                    llvm::hardware_concurrency().compute_thread_count(),
                    plan->items.front().key.machine == kSimulator};
  if (cluster) {
    cluster->getKit().threads = plan->threads;
    cluster->getKit().addSchedule(engine, file.schedule.value);
  }
  std::unique_ptr<Lab> lab =
      cluster ? std::move(cluster) : Lab::createLocal(workshop);
  Sweep sweep(file, *plan, workshop, *lab, *database, progress);
  if (options.results)
    if (llvm::Error error = sweep.handover.receive(*options.results, *plan))
      return reportError(std::move(error));
  if (llvm::Error error = sweep.tuneAll()) {
    std::ignore = reportError(std::move(error));
    llvm::errs() << "rota: note: the finished trials are kept, and the same "
                    "command resumes\n";
    return failure();
  }

  warnOfUnreachedKnobs(file, plan->schedule, sweep.outcomes);
  bool areAllValid = true;
  for (KernelOutcome &outcome : sweep.outcomes) {
    if (succeeded(requireValidCandidate(file, outcome)))
      continue;
    areAllValid = false;
    outcome.winner.reset();
    outcome.finalRace.reset();
  }
  if (llvm::Error error =
          writeSweepFiles(workshop, file, sweep.outcomes,
                          sweep.handover.getBundle(), options.printsJson))
    return reportError(std::move(error));
  return success(areAllValid);
}
