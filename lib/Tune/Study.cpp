//===- Study.cpp - Tunes one subject --------------------------------------===//
//
// The lab sets the pace. This machine's takes a batch, builds it all, and then
// measures one candidate at a time. A cluster's takes more as room comes free.
//
//===----------------------------------------------------------------------===//

#include "Study.h"

#include "Store/MachineTurn.h"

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

void Study::startBuild(Point point, KnobChoice choice) {
  auto isWorthCompiling = [this,
                           isDefault = choice.empty()](const Trial &trial) {
    return !ledger.findSame(trial.irDigest) &&
           (isDefault || !ledger.isNeedless(trial));
  };
  attempts[nextTicket] = {std::move(point)};
  lab.start(nextTicket++, subject,
            {.limits = getLimits(),
             .choice = std::move(choice),
             .filter = isWorthCompiling});
}

llvm::Error Study::record(size_t ticket) {
  Candidate candidate = std::move(attempts.extract(ticket).mapped().candidate);
  if (candidate.wasContended)
    progress.noteOnce(
        "warning: kernels have to wait for cores, so their times are too "
        "long; stop other work, or lower 'threads'");
  if (candidate.trial.isDefault && !candidate.trial.isValid()) {
    llvm::Expected<JobResult> unscheduled =
        lab.doOne(subject, {Job::Kind::CheckMeasurable});
    if (!unscheduled)
      return unscheduled.takeError();
    if (!unscheduled->candidate.trial.isValid())
      return llvm::createStringError("cannot tune " + subject.name +
                                     ", as it fails without any schedule too");
  }
  if (llvm::Error error = ledger.record(candidate.trial))
    return error;
  progress.update(ledger);
  return llvm::Error::success();
}

llvm::Expected<bool> Study::takeKnownOutcome(Trial &trial) {
  if (ledger.isNeedless(trial))
    return true;
  for (uint64_t digest : {trial.irDigest, trial.codeDigest}) {
    std::optional<int64_t> same = ledger.findSame(digest);
    if (!same)
      continue;
    llvm::Expected<Trial> original = ledger.getDatabase().readTrial(*same);
    if (!original)
      return original.takeError();
    trial.repeat(*original);
    return true;
  }
  return false;
}

llvm::Error Study::judgeBuilt() {
  std::set<uint64_t> beingMeasured;
  for (const Attempt &attempt : llvm::make_second_range(attempts))
    if (attempt.stage == Attempt::Stage::Measuring)
      beingMeasured.insert(attempt.candidate.trial.codeDigest);

  for (auto &[ticket, attempt] : llvm::make_early_inc_range(attempts)) {
    if (beingMeasured.size() >= lab.getMeasuringRoom())
      break;
    Trial &trial = attempt.candidate.trial;
    if (attempt.stage != Attempt::Stage::Built ||
        beingMeasured.contains(trial.codeDigest))
      continue;
    llvm::Expected<bool> isKnown = takeKnownOutcome(trial);
    if (!isKnown)
      return isKnown.takeError();
    if (*isKnown || attempt.candidate.library.empty()) {
      if (llvm::Error error = record(ticket))
        return error;
      continue;
    }
    attempt.stage = Attempt::Stage::Measuring;
    beingMeasured.insert(trial.codeDigest);
    lab.start(
        ticket, subject,
        {.kind = Job::Kind::Measure,
         .limits = getLimits(),
         .candidates = {attempt.candidate},
         .best = trial.isDefault ? std::nullopt : ledger.getBestSeconds()});
  }
  return llvm::Error::success();
}

llvm::Error Study::advance() {
  llvm::Expected<std::pair<size_t, JobResult>> ended = lab.await();
  if (!ended)
    return ended.takeError();
  if (llvm::Error error = ledger.update())
    return error;
  auto &[ticket, result] = *ended;
  Attempt &attempt = attempts[ticket];
  result.candidate.trial.cost = attempt.candidate.trial.cost + result.seconds;
  attempt.candidate = std::move(result.candidate);
  if (std::exchange(attempt.stage, Attempt::Stage::Built) ==
      Attempt::Stage::Measuring)
    if (llvm::Error error = record(ticket))
      return error;
  return judgeBuilt();
}

size_t Study::getBatchSize(std::optional<double> maxSeconds) const {
  const Ledger::Tally &tally = ledger.getTally();
  uint64_t maxTrials = sweep.maxTrials.value_or(UINT64_MAX);
  uint64_t left = maxTrials - std::min(maxTrials, tally.trials);
  if (maxSeconds) {
    double each = tally.trials
                      ? tally.seconds / static_cast<double>(tally.trials)
                      : ledger.getDefault()->cost;
    double affordable = (*maxSeconds - tally.seconds) / each;
    left = affordable > 0
               ? std::min<uint64_t>(
                     left, std::llround(std::clamp(affordable, 1.0, 1e9)))
               : 0;
  }
  return std::min(lab.getRoom(attempts.size()),
                  left - std::min(left, attempts.size()));
}

llvm::Error Study::search(std::optional<double> maxSeconds) {
  constexpr uint64_t kMaxExcluded = 2000, kExcludedPerTrial = 100;
  const Ledger::Tally &tally = ledger.getTally();
  while (true) {
    std::optional<MachineTurn> turn;
    if (lab.isLocal())
      turn.emplace(sweep.database.value, progress);
    if (llvm::Error error = ledger.update())
      return error;
    progress.update(ledger);

    size_t underWay = attempts.size();
    bool hasDefault = ledger.getDefault().has_value();
    if (!hasDefault) {
      startBuild({}, {});
    } else if (tally.excluded >
               kMaxExcluded + kExcludedPerTrial * tally.trials) {
      progress.noteOnce(
          "stopping, as constraints exclude nearly every candidate");
    } else if (size_t size = getBatchSize(maxSeconds)) {
      auto pending = llvm::map_to_vector(
          attempts, [](const auto &entry) { return entry.second.point; });
      llvm::Expected<std::vector<Point>> points =
          ledger.getSearch().propose(size, pending);
      if (!points)
        return points.takeError();
      for (const Point &point : *points)
        startBuild(point, ledger.getSpace().getChoice(point));
    }
    if (attempts.empty())
      return llvm::Error::success();

    // Only the end of what is under way can make more candidates possible.
    bool mayGoOn = hasDefault && attempts.size() > underWay;
    do {
      if (llvm::Error error = advance())
        return error;
    } while (!attempts.empty() &&
             !(mayGoOn && lab.getRoom(attempts.size()) > 0));
  }
}

llvm::Expected<std::vector<Candidate>>
Study::rebuild(ArrayRef<Trial> trials) const {
  CandidateLimits limits = getLimits();
  // One that was just within its time must not fail by chance.
  limits.seconds *= 4;
  std::vector<Job> jobs;
  for (const Trial &trial : trials)
    jobs.push_back(
        {.limits = limits,
         .choice = trial.isDefault ? KnobChoice() : trial.getChoice()});
  llvm::Expected<std::vector<JobResult>> results =
      lab.doAll(subject, std::move(jobs));
  if (!results)
    return results.takeError();

  std::vector<Candidate> candidates;
  for (auto [result, trial] : llvm::zip_equal(*results, trials)) {
    if (result.candidate.library.empty())
      return llvm::createStringError(
          "cannot build the trial " + trial.describeKnobs() +
          " again: " + result.candidate.trial.reason);
    candidates.push_back({trial, std::move(result.candidate.library)});
  }
  return candidates;
}

llvm::Expected<std::optional<Final>> Study::chooseWinner() {
  std::optional<MachineTurn> turn;
  if (lab.isLocal())
    turn.emplace(sweep.database.value, progress);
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
    llvm::Expected<JobResult> held = lab.doOne(
        subject,
        {Job::Kind::HoldFinal, getLimits(), {}, std::move(*candidates)});
    if (!held)
      return held.takeError();
    const Final &result = held->finalRace;

    const Trial &fastest = *llvm::find_if(finalists, [&](const Trial &trial) {
      return trial.id == result.winner;
    });
    llvm::Expected<JobResult> confirmed =
        lab.doOne(subject, {Job::Kind::Confirm, getLimits(), {}, {{fastest}}});
    if (!confirmed)
      return confirmed.takeError();
    const Trial &winner = confirmed->candidate.trial;
    if (winner.isValid()) {
      if (llvm::Error error =
              ledger.getDatabase().addFinal(ledger.getStudy(), result))
        return error;
      return result;
    }
    progress.note("dropping " + winner.describeKnobs() + ": " + winner.reason);
    if (llvm::Error error = ledger.condemn(winner))
      return error;
  }
}
