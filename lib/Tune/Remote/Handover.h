//===- Handover.h - A simulated sweep's way to a GPU ------------*- C++ -*-===//

#ifndef ROTA_LIB_TUNE_REMOTE_HANDOVER_H
#define ROTA_LIB_TUNE_REMOTE_HANDOVER_H

#include "../Outcome.h"
#include "../Plan.h"
#include "../Study.h"
#include "rota/Runtime/Bundle.h"
#include "rota/Runtime/BundleResults.h"

namespace rota::tuning {

/// Gets the times that the simulator cannot tell from a machine with a GPU.
class Handover {
public:
  /// Reads the results in `path`, which must be about some kernel of `plan`.
  llvm::Error receive(StringRef path, const Plan &plan);

  /// Replaces a simulated outcome with that of the GPU that has last timed the
  /// kernel, if there is one. Adds the kernel to the bundle if times are
  /// lacking.
  llvm::Error complete(KernelOutcome &outcome, const Workshop &workshop,
                       const Study &study, const SweepFile &sweep,
                       Progress &progress);

  const Bundle &getBundle() const { return bundle; }

private:
  BundleResults results;
  Bundle bundle;
};

} // namespace rota::tuning

#endif // ROTA_LIB_TUNE_REMOTE_HANDOVER_H
