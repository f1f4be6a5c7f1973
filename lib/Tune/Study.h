//===- Study.h - Tunes one subject ------------------------------*- C++ -*-===//

#ifndef ROTA_LIB_TUNE_STUDY_H
#define ROTA_LIB_TUNE_STUDY_H

#include "Output/Progress.h"
#include "rota/Tune/Lab.h"
#include "rota/Tune/Ledger.h"

namespace rota::tuning {

/// Takes proposals through building and measuring to the ledger.
class Study {
public:
  Study(Lab &lab, const SweepFile &sweep, const Subject &subject,
        Ledger &ledger, Progress &progress)
      : lab(lab), sweep(sweep), subject(subject), ledger(ledger),
        progress(progress) {}

  /// Tries candidates until the space or the budget is used up. The trials that
  /// the ledger has already count against it.
  llvm::Error search(std::optional<double> maxSeconds);

  /// Nothing if no trial has a time.
  llvm::Expected<std::optional<Final>> chooseWinner();

  /// Builds trials again that were built before.
  llvm::Expected<std::vector<Candidate>> rebuild(ArrayRef<Trial> trials) const;

private:
  /// A candidate that is not yet recorded.
  struct Attempt {
    enum class Stage : uint8_t { Building, Built, Measuring };

    Point point;
    Stage stage = Stage::Building;
    Candidate candidate = {};
  };

  CandidateLimits getLimits() const;
  /// How many more candidates the budget and the lab allow for now.
  size_t getBatchSize(std::optional<double> maxSeconds) const;
  void startBuild(Point point, KnobChoice choice);
  /// Waits for one job, and moves on every attempt that then can.
  llvm::Error advance();
  llvm::Error judgeBuilt();
  /// Gives a trial the outcome of its like, if the ledger has one.
  llvm::Expected<bool> takeKnownOutcome(Trial &trial);
  llvm::Error record(size_t ticket);

  Lab &lab;
  const SweepFile &sweep;
  const Subject &subject;
  Ledger &ledger;
  Progress &progress;
  /// By their tickets, and so in the order of their proposal.
  std::map<size_t, Attempt> attempts;
  size_t nextTicket = 0;
};

} // namespace rota::tuning

#endif // ROTA_LIB_TUNE_STUDY_H
