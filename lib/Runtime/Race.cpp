//===- Race.cpp - Tells the fastest kernel beyond noise -------------------===//
//
// The fastest of several was also the luckiest. So the heats only choose a
// challenger, which then meets the default in rounds of their own.
//
//===----------------------------------------------------------------------===//

#include "rota/Runtime/Race.h"

#include <algorithm>
#include <cmath>

using namespace rota;

static constexpr size_t kHeats = 9;
/// Between equals, so many wins come about once in 170 races.
static constexpr int kRounds = 20, kWinsNeeded = 16;
/// A smaller gain may be steady in one process, and gone in the next, where
/// buffers and code lie elsewhere.
static constexpr double kLeastGain = 1.01;

/// Tries again while other work takes the cores, as that is often brief.
static Result<Timing> timeUndisturbed(const CompiledKernel &kernel,
                                      std::span<Tensor> arguments,
                                      const TimingPlan &plan) {
  constexpr unsigned kMaxTries = 3;
  Result<Timing> best = timeKernel(kernel, arguments, plan);
  for (unsigned tries = 1; tries < kMaxTries && best && best->isContended();
       ++tries) {
    Result<Timing> next = timeKernel(kernel, arguments, plan);
    if (!next || !next->isContended() || next->median < best->median)
      best = next;
  }
  return best;
}

static Result<Screening> timeCalls(const CompiledKernel &kernel, Calls &calls,
                                   const TimingPlan &plan) {
  Screening mean = {.seconds = 1};
  for (std::vector<Tensor> &arguments : calls) {
    Result<Timing> timing = timeUndisturbed(kernel, arguments, plan);
    ROTA_TRY(timing);
    mean.seconds *=
        std::pow(timing->median, 1.0 / static_cast<double>(calls.size()));
    mean.spread = std::max(mean.spread, timing->spread);
    mean.isContended |= timing->isContended();
  }
  return mean;
}

Result<Screening> rota::screen(const CompiledKernel &kernel, Calls &calls,
                               std::optional<double> best) {
  constexpr double kHopeless = 1.5, kSeconds = 0.08;
  if (best) {
    Result<Screening> glance =
        timeCalls(kernel, calls, {kSeconds / 10, /*minSamples=*/3});
    ROTA_TRY(glance);
    glance->isSlow = glance->seconds > kHopeless * *best;
    if (glance->isSlow)
      return glance;
  }
  return timeCalls(kernel, calls, {kSeconds});
}

static double getMedian(const std::vector<double> &times) {
  return summarizeTimes(times).median;
}

/// The times of each of `entrants`. The order of turns rotates.
static Result<std::vector<std::vector<double>>>
takeTurns(const std::vector<size_t> &entrants, size_t rounds,
          const std::function<Result<double>(size_t)> &time) {
  std::vector<std::vector<double>> times(entrants.size());
  for (size_t round = 0; round < rounds; ++round) {
    for (size_t turn = 0; turn < entrants.size(); ++turn) {
      size_t lane = (round + turn) % entrants.size();
      Result<double> seconds = time(entrants[lane]);
      ROTA_TRY(seconds);
      times[lane].push_back(*seconds);
    }
  }
  return times;
}

Result<RaceResult>
rota::race(size_t entrants, bool firstIsDefault,
           const std::function<Result<double>(size_t)> &time) {
  std::vector<size_t> all;
  while (all.size() < entrants)
    all.push_back(all.size());
  auto heats = takeTurns(all, kHeats, time);
  ROTA_TRY(heats);

  RaceResult result;
  std::vector<double> &seconds = result.seconds;
  std::ranges::transform(*heats, std::back_inserter(seconds), getMedian);
  if (entrants == 1)
    return result;
  result.winner =
      std::min_element(seconds.begin() + firstIsDefault, seconds.end()) -
      seconds.begin();
  if (!firstIsDefault)
    return result;

  auto duel = takeTurns({0, result.winner}, kRounds, time);
  ROTA_TRY(duel);
  std::vector<double> gains;
  std::ranges::transform((*duel)[0], (*duel)[1], std::back_inserter(gains),
                         std::divides());
  result.rounds = kRounds;
  result.wins = static_cast<int>(
      std::ranges::count_if(gains, [](double gain) { return gain > 1; }));
  seconds[0] = getMedian((*duel)[0]);
  seconds[result.winner] = getMedian((*duel)[1]);
  if (result.wins < kWinsNeeded || getMedian(gains) < kLeastGain)
    result.winner = 0;
  return result;
}

Result<RaceResult> rota::race(std::span<const CompiledKernel> kernels,
                              bool firstIsDefault, Calls &calls) {
  return race(
      kernels.size(), firstIsDefault, [&](size_t entrant) -> Result<double> {
        Result<Screening> turn = timeCalls(
            kernels[entrant], calls, {/*minSeconds=*/0.02, /*minSamples=*/1});
        ROTA_TRY(turn);
        return turn->seconds;
      });
}
