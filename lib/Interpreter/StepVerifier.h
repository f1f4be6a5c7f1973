//===- StepVerifier.h - Finds the step that breaks the IR -------*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_STEPVERIFIER_H
#define ROTA_LIB_INTERPRETER_STEPVERIFIER_H

#include "PayloadSize.h"
#include "rota/Interpreter/StepHook.h"

namespace rota {

/// Fails the step that leaves the payload invalid.
///
/// It would take too long to verify after every rewrite. So the first run does
/// so only after the user's own, as far as a budget allows, and at its end. If
/// the payload is then invalid and several rewrites are suspects, the run is
/// stopped, and must be replayed until only one is.
class StepVerifier : public StepInterceptor {
public:
  explicit StepVerifier(const PayloadSize &payload);

  DiagnosedSilenceableFailure intercept(Step step, Proceed proceed) override;

  /// Verifies what a run without errors has left. Diagnoses nothing.
  void endRun(ModuleOp payload);

  /// Whether the run has found the payload invalid, but not the guilty step.
  bool needsReplay() const { return hasNarrowed; }
  void beginReplay();

  /// The verifier's complaint, as an error that says it of `culprit`.
  LogicalResult reportFault(Location place, StringRef culprit) const;
  bool hasFoundFault() const { return fault.has_value(); }

private:
  bool isDue(Operation *step) const;
  bool isValid(ModuleOp payload);

  bool verifiesEach;
  WalkBudget walks;
  uint64_t numSteps = 0;
  /// Rewrites are numbered from 1, in the order in which they end.
  uint64_t numRewrites = 0, lastValid = 0, firstInvalid = UINT64_MAX;
  /// How many rewrites a replay runs between two checks; 0 in the first run.
  uint64_t stride = 0;
  bool hasNarrowed = false;
  std::optional<Diagnostic> fault;
};

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_STEPVERIFIER_H
