//===- Study.cpp - Tunes one subject --------------------------------------===//
//
// Work goes in batches: all cores build, and then one candidate at a time is
// measured while nothing else runs.
//
//===----------------------------------------------------------------------===//

#include "Study.h"

#include "Store/MachineTurn.h"
#include "rota/Tune/Build.h"
#include "rota/Tune/Measure.h"

using namespace rota;
using namespace rota::tuning;

CandidateLimits Study::getLimits() const {
  // A candidate that takes this many times as long as the default cannot win.
  constexpr double kPatience = 20, kLeastSeconds = 10, kFirstSeconds = 600;
  const std::optional<Trial> &defaults = ledger.getDefault();
  double seconds = kFirstSeconds;
  if (defaults)
    seconds = defaults->isValid()
                  ? std::max(kLeastSeconds, kPatience * defaults->cost)
                  : kLeastSeconds * 3;
  return {sweep.candidateSeconds.value_or(seconds),
          sweep.candidateBytes.value_or(kDefaultCandidateBytes)};
}

llvm::Error Study::judge(Candidate &candidate) {
  Trial &trial = candidate.trial;
  if (ledger.isNeedless(trial))
    return llvm::Error::success();
  for (uint64_t digest : {trial.irDigest, trial.codeDigest}) {
    std::optional<int64_t> same = ledger.findSame(digest);
    if (!same)
      continue;
    llvm::Expected<Trial> original = ledger.getDatabase().readTrial(*same);
    if (original)
      trial.repeat(*original);
    return original.takeError();
  }
  if (candidate.library.empty())
    return llvm::Error::success();
  return measure(workshop, subject, candidate, getLimits(),
                 trial.isDefault ? std::nullopt : ledger.getBestSeconds());
}

llvm::Error Study::tryBatch(ArrayRef<KnobChoice> choices) {
  Stopwatch building;
  auto isWorthCompiling = [&](const Trial &trial) {
    return !ledger.findSame(trial.irDigest) &&
           (choices[0].empty() || !ledger.isNeedless(trial));
  };
  llvm::Expected<std::vector<Candidate>> candidates =
      build(workshop, subject, choices, getLimits(), isWorthCompiling);
  if (!candidates)
    return candidates.takeError();
  double share = building.getSeconds() / static_cast<double>(choices.size());

  for (Candidate &candidate : *candidates) {
    Stopwatch measuring;
    if (llvm::Error error = judge(candidate))
      return error;
    if (candidate.wasContended)
      progress.noteOnce(
          "warning: kernels have to wait for cores, so their times are too "
          "long; stop other work, or lower 'threads'");
    Trial &trial = candidate.trial;
    trial.cost = share + measuring.getSeconds();
    if (trial.isDefault && !trial.isValid() &&
        failed(checkMeasurable(workshop, subject)))
      return llvm::createStringError("cannot tune " + subject.name +
                                     ", as it fails without any schedule too");
    if (llvm::Error error = ledger.record(trial))
      return error;
    progress.update(ledger);
  }
  return llvm::Error::success();
}

llvm::Error Study::search(std::optional<double> maxSeconds) {
  constexpr uint64_t kMaxExcluded = 2000, kExcludedPerTrial = 100;
  const Ledger::Tally &tally = ledger.getTally();
  while (true) {
    MachineTurn turn(sweep.database.value, progress);
    if (llvm::Error error = ledger.update())
      return error;
    progress.update(ledger);
    if (!ledger.getDefault()) {
      if (llvm::Error error = tryBatch(KnobChoice()))
        return error;
      continue;
    }

    uint64_t maxTrials = sweep.maxTrials.value_or(UINT64_MAX);
    if (tally.trials >= maxTrials ||
        tally.seconds >= maxSeconds.value_or(INFINITY))
      return llvm::Error::success();
    if (tally.excluded > kMaxExcluded + kExcludedPerTrial * tally.trials) {
      progress.note("stopping, as constraints exclude nearly every candidate");
      return llvm::Error::success();
    }
    uint64_t size =
        std::min(std::max<uint64_t>(Search::kLeastBatch, 2 * workshop.jobs),
                 maxTrials - tally.trials);
    if (maxSeconds) {
      double each = tally.trials
                        ? tally.seconds / static_cast<double>(tally.trials)
                        : ledger.getDefault()->cost;
      size = std::llround(std::clamp((*maxSeconds - tally.seconds) / each, 1.0,
                                     static_cast<double>(size)));
    }

    llvm::Expected<std::vector<Point>> points =
        ledger.getSearch().propose(size);
    if (!points || points->empty())
      return points.takeError();
    if (llvm::Error error =
            tryBatch(llvm::map_to_vector(*points, [&](const Point &point) {
              return ledger.getSpace().getChoice(point);
            })))
      return error;
  }
}

llvm::Expected<std::vector<Candidate>>
Study::rebuild(ArrayRef<Trial> trials) const {
  auto choices = llvm::map_to_vector(trials, [](const Trial &trial) {
    return trial.isDefault ? KnobChoice() : trial.getChoice();
  });
  CandidateLimits limits = getLimits();
  // One that was just within its time must not fail by chance.
  limits.seconds *= 4;
  llvm::Expected<std::vector<Candidate>> candidates =
      build(workshop, subject, choices, limits);
  if (!candidates)
    return candidates;
  for (auto [candidate, trial] : llvm::zip_equal(*candidates, trials)) {
    if (candidate.library.empty())
      return llvm::createStringError("cannot build the trial " +
                                     trial.describeKnobs() +
                                     " again: " + candidate.trial.reason);
    candidate.trial = trial;
  }
  return candidates;
}

llvm::Expected<std::optional<Final>> Study::chooseWinner() {
  MachineTurn turn(sweep.database.value, progress);
  while (true) {
    std::vector<Trial> finalists = ledger.getFinalists();
    if (finalists.empty() || ledger.getTally().valid == 0)
      return std::nullopt;
    auto earlier = ledger.getDatabase().findFinal(
        ledger.getStudy(),
        llvm::map_to_vector(finalists,
                            [](const Trial &trial) { return trial.id; }));
    if (!earlier || *earlier)
      return earlier;

    progress.note(
        llvm::formatv("timing {0} finalists in turns", finalists.size()));
    llvm::Expected<std::vector<Candidate>> candidates = rebuild(finalists);
    if (!candidates)
      return candidates.takeError();
    llvm::Expected<Final> result =
        holdFinal(workshop, subject, *candidates, getLimits());
    if (!result)
      return result.takeError();

    Trial &winner = *llvm::find_if(finalists, [&](const Trial &trial) {
      return trial.id == result->winner;
    });
    if (llvm::Error error = confirm(workshop, subject, winner, getLimits()))
      return error;
    if (winner.isValid()) {
      if (llvm::Error error =
              ledger.getDatabase().addFinal(ledger.getStudy(), *result))
        return error;
      return std::move(*result);
    }
    progress.note("dropping " + winner.describeKnobs() + ": " + winner.reason);
    if (llvm::Error error = ledger.condemn(winner))
      return error;
  }
}
