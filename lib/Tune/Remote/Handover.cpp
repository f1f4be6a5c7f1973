//===- Handover.cpp - A simulated sweep's way to a GPU --------------------===//

#include "Handover.h"

#include "Import.h"
#include "Packing.h"

using namespace rota;
using namespace rota::tuning;

llvm::Error Handover::receive(StringRef path, const Plan &plan) {
  if (llvm::Error error = readResults(path).moveInto(results))
    return error;
  if (llvm::any_of(plan.items, [&](const Plan::Item &item) {
        return results.kernels.contains(getBundleId(item.key));
      }))
    return llvm::Error::success();
  return llvm::createStringError(
      "cannot import '" + path +
      "': its bundle came from other kernels, another schedule or target, or "
      "another version of Rota");
}

llvm::Error Handover::complete(KernelOutcome &outcome, const Workshop &workshop,
                               const Study &study, const SweepFile &sweep,
                               Progress &progress) {
  Ledger &simulated = *outcome.ledger;
  Database &database = simulated.getDatabase();
  auto received = results.kernels.find(getBundleId(outcome.key));
  std::vector<std::string> machines = {results.machine};
  if (received == results.kernels.end())
    if (llvm::Error error =
            database.findMachines(outcome.key).moveInto(machines))
      return error;

  std::optional<KernelOutcome> timed;
  if (!machines.empty()) {
    StudyKey key = outcome.key;
    key.machine = machines.front();
    if (llvm::Error error =
            KernelOutcome::open(database, *outcome.item, key, sweep)
                .moveInto(timed))
      return error;
    if (received != results.kernels.end())
      if (llvm::Error error =
              importKernel(received->second, simulated, *timed->ledger))
        return error;
    if (llvm::Error error = timed->conclude(
            database.findLatestFinal(timed->ledger->getStudy())))
      return error;
  }

  bool isComplete =
      timed && (timed->winner || timed->ledger->getTally().valid == 0) &&
      timed->ledger->getTally().trials >= simulated.getTally().trials;
  if (!isComplete && simulated.getTally().valid > 0) {
    progress.note("building the bundle");
    if (llvm::Error error = packKernel(workshop, study, outcome)
                                .moveInto(bundle.kernels.emplace_back()))
      return error;
  }
  if (timed && (timed->winner || isComplete))
    outcome = std::move(*timed);
  return llvm::Error::success();
}
