//===- Outcome.h - What a sweep has found for one kernel --------*- C++ -*-===//

#ifndef ROTA_LIB_TUNE_OUTCOME_H
#define ROTA_LIB_TUNE_OUTCOME_H

#include "Plan.h"
#include "rota/Tune/Ledger.h"

namespace rota::tuning {

struct KernelOutcome {
  /// Starts from the trials that the database has under `key`.
  static llvm::Expected<KernelOutcome> open(Database &database,
                                            const Plan::Item &item,
                                            const StudyKey &key,
                                            const SweepFile &sweep);

  /// Takes the winner of `result`, unless the sweep now rules it out.
  llvm::Error conclude(llvm::Expected<std::optional<Final>> result);

  /// As `1.20 ms with mc=96, 1.17 times as fast as the default's 1.40 ms`.
  std::string describe() const;

  const Subject &getSubject() const { return item->subject; }

  const Plan::Item *item;
  StudyKey key;
  std::unique_ptr<Ledger> ledger;
  /// There are both or neither.
  std::optional<Final> finalRace = std::nullopt;
  std::optional<Trial> winner = std::nullopt;
};

} // namespace rota::tuning

#endif // ROTA_LIB_TUNE_OUTCOME_H
