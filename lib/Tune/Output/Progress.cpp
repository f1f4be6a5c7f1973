//===- Progress.cpp - Shows how far a sweep has come ----------------------===//

#include "Progress.h"

#include "rota/Runtime/Measurement.h"

#include "llvm/Support/FormatVariadic.h"

#include <sys/ioctl.h>
#include <unistd.h>

using namespace rota;
using namespace rota::tuning;

void Progress::clear() {
  if (std::exchange(isBarShown, false))
    os << "\r\x1b[K";
}

void Progress::note(const Twine &text) {
  clear();
  os << "  " << text << '\n';
}

void Progress::noteOnce(StringRef text) {
  if (noted.insert(text).second)
    note(text);
}

void Progress::begin(const Twine &title, std::optional<uint64_t> maxTrials,
                     std::optional<double> maxSeconds, size_t later) {
  clear();
  os << title << '\n';
  this->maxTrials = maxTrials;
  this->maxSeconds = maxSeconds;
  this->later = later;
  shownBest.reset();
}

static std::string formatDuration(double seconds) {
  auto whole = static_cast<int64_t>(std::min(std::ceil(seconds), 1e15));
  if (whole >= 48 * 3600)
    return llvm::formatv("{0} days", whole / 86400);
  if (whole >= 3600)
    return llvm::formatv("{0} h {1} min", whole / 3600, whole / 60 % 60);
  if (whole >= 60)
    return llvm::formatv("{0} min {1} s", whole / 60, whole % 60);
  return llvm::formatv("{0} s", whole);
}

static size_t getColumns() {
  winsize size = {};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col
             ? size.ws_col
             : 80;
}

void Progress::update(const Ledger &ledger) {
  constexpr double kSecondsBetweenLines = 10;
  constexpr size_t kBarWidth = 10;
  const Ledger::Tally &tally = ledger.getTally();
  auto trials = static_cast<double>(tally.trials);
  double goal = std::min(static_cast<double>(maxTrials.value_or(UINT64_MAX)),
                         ledger.getSpace().countPoints() -
                             static_cast<double>(tally.excluded));
  double share =
      std::clamp(std::max(trials / std::max(goal, 1.0),
                          tally.seconds / maxSeconds.value_or(INFINITY)),
                 0.0, 1.0);

  std::string text = llvm::formatv("{0} trials", tally.trials);
  if (goal < 1e9 && (maxTrials || !maxSeconds))
    text = llvm::formatv("{0}/{1:f0} trials", tally.trials, goal);
  std::optional<double> best = ledger.getBestSeconds();
  if (best)
    text += ", best " + formatSeconds(*best);
  if (const std::optional<Trial> &defaults = ledger.getDefault();
      best && defaults && defaults->seconds)
    text += llvm::formatv(" ({0:f2}x the default)", *defaults->seconds / *best);
  if (tally.trials > 0)
    text += ", " +
            formatDuration(tally.seconds / share *
                           (1 - share + static_cast<double>(later))) +
            " left";

  if (isTerminal) {
    std::string bar(static_cast<size_t>(share * kBarWidth), '#');
    bar.resize(kBarWidth, '.');
    os << '\r' << ("  [" + bar + "] " + text).substr(0, getColumns() - 1)
       << "\x1b[K";
    isBarShown = true;
  } else if (best != shownBest ||
             sinceLine.getSeconds() > kSecondsBetweenLines) {
    note(text);
    shownBest = best;
    sinceLine = {};
  }
}
