//===- Outcome.cpp - What a sweep has found -------------------------------===//

#include "Outcome.h"

#include "rota/Runtime/Measurement.h"

#include "llvm/Support/FormatVariadic.h"

using namespace rota;
using namespace rota::tuning;

llvm::Expected<KernelOutcome> KernelOutcome::open(Database &database,
                                                  const Plan::Item &item,
                                                  const StudyKey &key,
                                                  const SweepFile &sweep) {
  llvm::Expected<int64_t> study = database.getStudy(key, item.subject.name);
  if (!study)
    return study.takeError();
  KernelOutcome outcome{
      &item, key,
      std::make_unique<Ledger>(database, *study, item.space, sweep)};
  if (llvm::Error error = outcome.ledger->update())
    return error;
  return outcome;
}

llvm::Error
KernelOutcome::conclude(llvm::Expected<std::optional<Final>> result) {
  if (!result)
    return result.takeError();
  const std::optional<Final> &held = *result;
  if (!held)
    return llvm::Error::success();
  return ledger->forEachTrial([&](const Trial &trial) {
    if (trial.id == held->winner)
      std::tie(finalRace, winner) = std::pair(held, trial);
  });
}

std::string KernelOutcome::describe() const {
  if (!finalRace || !winner)
    return ledger->getTally().valid == 0
               ? "no valid candidate"
               : llvm::formatv("{0} candidates are right in the simulator, "
                               "which has no time to tell",
                               ledger->getTally().valid)
                     .str();

  auto getTime = [&](const Trial &trial) -> std::optional<double> {
    for (auto [id, seconds] : finalRace->entrants)
      if (id == trial.id)
        return seconds;
    return std::nullopt;
  };
  double seconds = getTime(*winner).value_or(0);
  if (winner->isDefault)
    return formatSeconds(seconds) +
           " with the default, as no candidate is faster beyond the noise";
  std::string text =
      formatSeconds(seconds) + " with " + winner->describeKnobs();
  const std::optional<Trial> &defaults = ledger->getDefault();
  if (std::optional<double> before =
          defaults ? getTime(*defaults) : std::nullopt)
    return llvm::formatv("{0}, {1:f2} times as fast as the default's {2}", text,
                         *before / seconds, formatSeconds(*before));
  return text + "; the default is not valid";
}
