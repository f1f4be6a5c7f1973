//===- Progress.h - Shows how far a sweep has come --------------*- C++ -*-===//

#ifndef ROTA_LIB_TUNE_OUTPUT_PROGRESS_H
#define ROTA_LIB_TUNE_OUTPUT_PROGRESS_H

#include "rota/Runtime/Stopwatch.h"
#include "rota/Tune/Ledger.h"

#include "llvm/ADT/StringSet.h"

namespace rota::tuning {

/// A bar on a terminal, and otherwise a line for each new best and now and
/// then.
class Progress {
public:
  explicit Progress(llvm::raw_fd_ostream &os)
      : os(os), isTerminal(os.is_displayed()) {}
  ~Progress() { clear(); }

  /// `later` is the number of subjects that follow this one.
  void begin(const Twine &title, std::optional<uint64_t> maxTrials,
             std::optional<double> maxSeconds, size_t later);
  void update(const Ledger &ledger);

  void note(const Twine &text);
  void noteOnce(StringRef text);

  /// Takes the bar away, so that something else can be printed.
  void clear();

private:
  llvm::raw_fd_ostream &os;
  bool isTerminal, isBarShown = false;
  std::optional<uint64_t> maxTrials;
  std::optional<double> maxSeconds, shownBest;
  size_t later = 0;
  Stopwatch sinceLine;
  llvm::StringSet<> noted;
};

} // namespace rota::tuning

#endif // ROTA_LIB_TUNE_OUTPUT_PROGRESS_H
