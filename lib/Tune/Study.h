//===- Study.h - Tunes one subject ------------------------------*- C++ -*-===//

#ifndef ROTA_LIB_TUNE_STUDY_H
#define ROTA_LIB_TUNE_STUDY_H

#include "Output/Progress.h"
#include "rota/Tune/Ledger.h"
#include "rota/Tune/Workshop.h"

namespace rota::tuning {

/// Takes proposals through building and measuring to the ledger.
class Study {
public:
  Study(const Workshop &workshop, const SweepFile &sweep,
        const Subject &subject, Ledger &ledger, Progress &progress)
      : workshop(workshop), sweep(sweep), subject(subject), ledger(ledger),
        progress(progress) {}

  /// Tries candidates until the space or the budget is used up. The trials that
  /// the ledger has already count against it.
  llvm::Error search(std::optional<double> maxSeconds);

  /// Nothing if no trial has a time.
  llvm::Expected<std::optional<Final>> chooseWinner();

  /// Builds trials again that were built before.
  llvm::Expected<std::vector<Candidate>> rebuild(ArrayRef<Trial> trials) const;

private:
  CandidateLimits getLimits() const;
  llvm::Error tryBatch(ArrayRef<KnobChoice> choices);
  /// Gives a candidate its outcome: by measuring it, or from its like.
  llvm::Error judge(Candidate &candidate);

  const Workshop &workshop;
  const SweepFile &sweep;
  const Subject &subject;
  Ledger &ledger;
  Progress &progress;
};

} // namespace rota::tuning

#endif // ROTA_LIB_TUNE_STUDY_H
