//===- StepHistory.h - The steps that have run ------------------*- C++ -*-===//

#ifndef ROTA_INTERPRETER_STEPHISTORY_H
#define ROTA_INTERPRETER_STEPHISTORY_H

#include "rota/Interpreter/StepHook.h"

#include <vector>

namespace rota {

/// Lists every step of a run, in the order in which they began.
class StepHistory : public StepInterceptor {
public:
  struct Entry {
    Operation *op;
    /// The step that ran this one, as an include or a loop does.
    std::optional<size_t> parent;
    /// Whether the step may have changed the payload by itself, and not just
    /// through the steps that it ran.
    bool isRewrite = false;
    bool hasFailed = false;
    /// Whether the step belongs to an alternative or a rule that was given up.
    bool isRolledBack = false;
  };

  DiagnosedSilenceableFailure intercept(Step step, Proceed proceed) override;

  ArrayRef<Entry> getEntries() const { return entries; }

  /// The innermost step that is running.
  size_t getCurrent() const { return running.back().index; }

private:
  struct Running {
    size_t index;
    /// The first step of the block that this one is running.
    size_t attemptBegin;
  };

  std::vector<Entry> entries;
  SmallVector<Running> running;
};

} // namespace rota

#endif // ROTA_INTERPRETER_STEPHISTORY_H
