//===- StepVerifier.cpp - Finds the step that breaks the IR ---------------===//

#include "StepVerifier.h"

#include "rota/TransformOps/KernelOps.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/IR/Verifier.h"
#include "llvm/Support/Process.h"

using namespace rota;

StepVerifier::StepVerifier(const PayloadSize &payload)
    : verifiesEach(llvm::sys::Process::GetEnv("ROTA_VERIFY_EACH") == "1"),
      walks(payload, /*pace=*/1) {}

bool StepVerifier::isValid(ModuleOp payload) {
  // The complaint may point into the IR, so it is kept as text.
  ScopedDiagnosticHandler keep(payload.getContext(), [&](Diagnostic &found) {
    if (found.getSeverity() != DiagnosticSeverity::Error)
      return;
    fault.emplace(found.getLocation(), DiagnosticSeverity::Error);
    *fault << found.str();
    for (Diagnostic &note : found.getNotes())
      fault->attachNote(note.getLocation()) << note.str();
  });
  return succeeded(verify(payload));
}

LogicalResult StepVerifier::reportFault(Location place,
                                        StringRef culprit) const {
  InFlightDiagnostic error = emitError(place)
                             << culprit << " left the payload invalid";
  if (!fault)
    return error;
  error << ": " << fault->str();
  error.attachNote(fault->getLocation()) << "the invalid op";
  for (const Diagnostic &note : fault->getNotes())
    error.attachNote(note.getLocation()) << note.str();
  return error;
}

void StepVerifier::endRun(ModuleOp payload) {
  if (hasNarrowed || isValid(payload))
    return;
  // A replay that gets this far has not gone as the first run did.
  hasNarrowed = stride == 0 && numRewrites > lastValid;
  firstInvalid = numRewrites;
}

void StepVerifier::beginReplay() {
  constexpr uint64_t kChecksPerReplay = 32;
  stride = llvm::divideCeil(firstInvalid - lastValid, kChecksPerReplay);
  numRewrites = 0;
  hasNarrowed = false;
}

bool StepVerifier::isDue(Operation *step) const {
  if (stride != 0)
    return numRewrites == lastValid + stride || numRewrites == firstInvalid;
  return verifiesEach || (!isLibraryStep(step) && walks.allowsWalk());
}

/// Whether what the running step leaves, if it fails, may be thrown away.
static bool mayBeRolledBack(const ScheduleRun &run) {
  return llvm::any_of(run.getRunningSteps(),
                      llvm::IsaPred<transform::AlternativesOp, DispatchOp>);
}

DiagnosedSilenceableFailure StepVerifier::intercept(Step step,
                                                    Proceed proceed) {
  // The first run has printed it.
  if (stride != 0 && isa<transform::PrintOp>(step.op))
    return DiagnosedSilenceableFailure::success();

  uint64_t number = ++numSteps;
  DiagnosedSilenceableFailure outcome = proceed();
  walks.earnStep();
  bool hasRunOthers = numSteps != number;
  if (hasRunOthers || outcome.isDefiniteFailure() ||
      (outcome.isSilenceableFailure() && mayBeRolledBack(step.run)) ||
      !mayChangePayload(step.op))
    return outcome;

  ++numRewrites;
  if (!isDue(step.op))
    return outcome;
  bool isStillValid = true;
  step.run.inspectPayload([&](ModuleOp payload) {
    walks.spend(PayloadSize::measure(payload));
    isStillValid = isValid(payload);
  });
  if (isStillValid) {
    lastValid = numRewrites;
    return outcome;
  }

  if (numRewrites == lastValid + 1) {
    std::ignore = outcome.checkAndReport();
    std::ignore = reportFault(step.op->getLoc(), "this step");
    return DiagnosedSilenceableFailure::definiteFailure();
  }
  std::ignore = outcome.silence();
  firstInvalid = numRewrites;
  hasNarrowed = true;
  return step.run.stop();
}
