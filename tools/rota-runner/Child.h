//===- Child.h - Work that may crash or hang --------------------*- C++ -*-===//

#ifndef ROTA_TOOLS_ROTA_RUNNER_CHILD_H
#define ROTA_TOOLS_ROTA_RUNNER_CHILD_H

#include "rota/Runtime/Result.h"

#include <functional>

namespace rota::runner {

struct ChildOutcome {
  /// The signal that ended the work, or 0. `SIGALRM` means that time ran out.
  int signal = 0;
  /// What the work returned.
  Result<std::string> answer;
};

/// Runs `work` in a fork. A GPU's driver does not survive one, so the caller
/// must not have loaded it.
Result<ChildOutcome>
runInChild(const std::function<Result<std::string>()> &work,
           unsigned maxSeconds);

} // namespace rota::runner

#endif // ROTA_TOOLS_ROTA_RUNNER_CHILD_H
