//===- Packing.cpp - Candidates for a machine with a GPU ------------------===//

#include "Packing.h"

#include "rota/Tune/Measure.h"
#include "llvm/ADT/StringExtras.h"

using namespace rota;
using namespace rota::tuning;

std::string rota::tuning::getBundleId(const StudyKey &key) {
  return llvm::join_items(' ', key.kernel, key.schedule, key.target,
                          key.version);
}

std::string rota::tuning::getBundleId(const Trial &trial) {
  return llvm::utohexstr(trial.codeDigest, /*LowerCase=*/true, /*Width=*/16);
}

llvm::Expected<Bundle::Kernel>
rota::tuning::packKernel(const Workshop &workshop, const Study &study,
                         const KernelOutcome &simulated) {
  std::vector<Trial> survivors;
  std::set<uint64_t> digests;
  auto consider = [&](const Trial &trial) {
    if (trial.isValid() && digests.insert(trial.codeDigest).second)
      survivors.push_back(trial);
  };
  if (const std::optional<Trial> &defaults = simulated.ledger->getDefault())
    consider(*defaults);
  if (llvm::Error error = simulated.ledger->forEachTrial(consider))
    return error;
  llvm::Expected<std::vector<Candidate>> candidates = study.rebuild(survivors);
  if (!candidates)
    return candidates.takeError();

  const Subject &subject = simulated.getSubject();
  Bundle::Kernel kernel = {getBundleId(simulated.key), subject.name,
                           subject.interface.signature};
  kernel.firstIsDefault = survivors.front().isDefault;
  if (llvm::Error error =
          expectValues(workshop, subject, candidates->front().library)
              .moveInto(kernel.calls))
    return error;
  for (Candidate &candidate : *candidates)
    kernel.candidates.push_back(
        {getBundleId(candidate.trial), std::move(candidate.library)});
  return kernel;
}
