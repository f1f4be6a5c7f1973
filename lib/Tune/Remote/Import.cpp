//===- Import.cpp - Times from a machine with a GPU -----------------------===//

#include "Import.h"

#include "Packing.h"
#include "rota/Support/TextFile.h"
#include "rota/Tune/Measure.h"

using namespace rota;
using namespace rota::tuning;

llvm::Expected<BundleResults> rota::tuning::readResults(StringRef path) {
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> file = readTextFile(path);
  if (!file)
    return file.takeError();
  Result<BundleResults> results = BundleResults::parse((*file)->getBuffer());
  if (results && results->machine != kSimulator)
    return std::move(*results);
  return llvm::createStringError("cannot import '" + path + "': " +
                                 (results ? "the simulator has no time to tell"
                                          : results.getProblem().message));
}

static void adopt(Trial &trial, const BundleResults::Trial &result) {
  Trial::Status status =
      parseStatusName(result.status).value_or(Trial::Status::Failed);
  if (status > Trial::Status::Slow || result.seconds <= 0) {
    trial.fail(std::max(status, Trial::Status::Failed), result.reason);
    return;
  }
  trial.status = status;
  trial.seconds = result.seconds;
  trial.spread = result.spread;
}

llvm::Error rota::tuning::importKernel(const BundleResults::Kernel &results,
                                       const Ledger &simulated, Ledger &timed) {
  std::vector<Trial> trials;
  if (llvm::Error error = simulated.forEachTrial(
          [&](const Trial &trial) { trials.push_back(trial); }))
    return error;

  llvm::StringMap<int64_t> ids;
  for (Trial &trial : trials) {
    if (trial.isValid()) {
      auto result = results.trials.find(getBundleId(trial));
      if (result == results.trials.end())
        continue;
      adopt(trial, result->second);
    }
    trial.sameAs = timed.findSame(trial.codeDigest);
    if (llvm::Error error = timed.record(trial))
      return error;
    if (std::optional<int64_t> id = timed.findSame(trial.codeDigest))
      ids[getBundleId(trial)] = *id;
  }

  // The sweep may have been narrowed since the bundle was made.
  if (results.finalists.empty() ||
      !llvm::all_of(results.finalists,
                    [&](StringRef id) { return ids.contains(id); }))
    return llvm::Error::success();
  auto entrants = llvm::map_to_vector(results.finalists,
                                      [&](StringRef id) { return ids[id]; });
  return timed.getDatabase().addFinal(timed.getStudy(),
                                      Final::get(entrants, results.race));
}
