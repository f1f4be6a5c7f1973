//===- Ledger.cpp - The standing of one kernel's trials -------------------===//

#include "rota/Tune/Ledger.h"

using namespace rota;
using namespace rota::tuning;

Ledger::Ledger(Database &database, int64_t study, Space space,
               const SweepFile &sweep)
    : database(database), study(study), sweep(sweep), space(std::move(space)),
      search(Search::create(sweep.strategy, this->space, sweep.seed)) {}

bool Ledger::isConclusive(const Trial &trial) const {
  if (trial.status == Trial::Status::OutOfTime)
    return trial.limit >= sweep.candidateSeconds.value_or(0);
  if (trial.status == Trial::Status::OutOfMemory)
    return trial.limit >=
               static_cast<double>(sweep.candidateBytes.value_or(UINT64_MAX)) ||
           (!sweep.candidateBytes &&
            trial.limit >= static_cast<double>(kDefaultCandidateBytes));
  return true;
}

std::optional<Point> Ledger::locate(const Trial &trial) const {
  if (!isConclusive(trial) || space.findBroken(trial.knobs))
    return std::nullopt;
  return space.locate(trial);
}

void Ledger::rank(const Trial &trial) {
  // Some are kept in reserve, as a finalist may turn out wrong.
  constexpr size_t kMaxLeaders = 32;
  auto hasSameCode = [&](const Trial &other) {
    return other.codeDigest == trial.codeDigest;
  };
  if (llvm::any_of(leaders, hasSameCode))
    return;
  auto isSlower = [&](const Trial &other) {
    return other.seconds > trial.seconds;
  };
  leaders.insert(llvm::find_if(leaders, isSlower), trial);
  if (leaders.size() > kMaxLeaders)
    leaders.pop_back();
}

void Ledger::learn(const Trial &trial) {
  if (!isConclusive(trial))
    return;
  // A DenseMap keeps the largest keys for itself.
  if (!trial.sameAs && trial.limit == 0)
    for (uint64_t digest : {trial.irDigest, trial.codeDigest})
      if (digest != 0)
        idsByDigest.try_emplace(digest >> 1, trial.id);
  if (trial.isDefault) {
    defaultTrial = trial;
    space.noteReached(trial.knobs);
    search->startFrom(space.findNearest(trial));
  }

  std::optional<Point> point = locate(trial);
  if (!point || space.isTried(*point))
    return;
  space.noteReached(trial.knobs);
  space.markTried(*point);
  tally.seconds += trial.cost;
  if (trial.status == Trial::Status::Excluded) {
    ++tally.excluded;
    if (!tally.failure)
      tally.failure = trial;
    return;
  }

  search->learn(*point, trial.seconds);
  tally.trials += !trial.isDefault;
  tally.valid += trial.isValid();
  if (!trial.isValid())
    tally.failure = trial;
  if (trial.seconds)
    rank(trial);
}

llvm::Error Ledger::update() {
  return database.readTrials(study, lastId, [&](const Trial &trial) {
    lastId = trial.id;
    learn(trial);
  });
}

bool Ledger::isNeedless(const Trial &trial) const {
  std::optional<Point> point = space.locate(trial);
  return !trial.isDefault &&
         (!point || space.isTried(*point) || space.findBroken(trial.knobs));
}

llvm::Error Ledger::record(const Trial &trial) {
  if (!isNeedless(trial)) {
    // Another sweep may have had the same point under way, and been quicker.
    auto addUnlessKnown = [&]() -> llvm::Error {
      if (llvm::Error error = update())
        return error;
      if (trial.isDefault ? defaultTrial.has_value() : isNeedless(trial))
        return llvm::Error::success();
      return database.addTrial(study, trial).takeError();
    };
    if (llvm::Error error = database.transact(addUnlessKnown))
      return error;
    return update();
  }
  // Another sweep may have other constraints, so this is only for this run.
  if (std::optional<Point> point = space.locate(trial);
      point && !space.isTried(*point)) {
    space.noteReached(trial.knobs);
    space.markTried(*point);
    ++tally.excluded;
    tally.seconds += trial.cost;
    tally.brokenConstraint = space.findBroken(trial.knobs);
  }
  return llvm::Error::success();
}

llvm::Error Ledger::condemn(const Trial &trial) {
  tally.valid -= std::erase_if(leaders, [&](const Trial &other) {
    return other.codeDigest == trial.codeDigest;
  });
  if (trial.isDefault)
    defaultTrial = trial;
  tally.failure = trial;
  return database.condemn(study, trial);
}

std::optional<int64_t> Ledger::findSame(uint64_t digest) const {
  auto found = idsByDigest.find(digest >> 1);
  return found == idsByDigest.end() ? std::nullopt
                                    : std::optional(found->second);
}

llvm::Error
Ledger::forEachTrial(function_ref<void(const Trial &)> visit) const {
  return database.readTrials(study, 0, [&](const Trial &trial) {
    if (trial.id <= lastId && (trial.isDefault || locate(trial)))
      visit(trial);
  });
}

std::vector<Trial> Ledger::getFinalists() const {
  std::vector<Trial> finalists;
  bool hasDefault = defaultTrial && defaultTrial->seconds;
  if (hasDefault)
    finalists.push_back(*defaultTrial);
  for (const Trial &leader : leaders)
    if (finalists.size() < kMaxChallengers + hasDefault &&
        !(hasDefault && leader.codeDigest == defaultTrial->codeDigest))
      finalists.push_back(leader);
  return finalists;
}

std::optional<double> Ledger::getBestSeconds() const {
  std::optional<double> best =
      defaultTrial ? defaultTrial->seconds : std::nullopt;
  if (!leaders.empty() && (!best || leaders.front().seconds < best))
    best = leaders.front().seconds;
  return best;
}
