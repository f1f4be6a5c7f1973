//===- StockGuard.cpp - Refuses wrong stock steps -------------------------===//

#include "StockGuard.h"

#include "GuardSet.h"
#include "Tiling/TilingGuards.h"
#include "rota/TransformOps/KernelOps.h"
#include "rota/TransformOps/ReportRefusal.h"

#include "mlir/Dialect/Linalg/TransformOps/LinalgTransformOps.h"
#include "mlir/Dialect/Transform/IR/TransformOps.h"

using namespace rota;

static GuardSet createGuards() {
  GuardSet guards;
  // The later guards of an op may rely on sound numbers.
  addNumberGuards(guards);
  addTileGuards(guards);
  addRegroupGuards(guards);
  addFusionGuards(guards);
  addPaddingGuards(guards);
  addVectorGuards(guards);
  addSpecializeGuards(guards);
  addDependenceGuards(guards);
  addBufferGuards(guards);
  addLoopFormGuards(guards);
  addGpuGuards(guards);
  addMatcherGuards(guards);
  addPassGuards(guards);
  return guards;
}

/// The step around the running one that will drop its failure and go on. It is
/// null if the failure is reported, or leads to another alternative.
static Operation *findSuppressor(const ScheduleRun &run) {
  for (Operation *outer : llvm::reverse(run.getRunningSteps().drop_back())) {
    auto mode = outer->getAttrOfType<transform::FailurePropagationModeAttr>(
        "failure_propagation_mode");
    if (mode && mode.getValue() == transform::FailurePropagationMode::Suppress)
      return outer;
    if (isa<transform::AlternativesOp, DispatchOp>(outer))
      break;
  }
  return nullptr;
}

void StockGuard::warnIfSuppressed(Step step, ArrayRef<Diagnostic> reasons) {
  Operation *suppressor = findSuppressor(step.run);
  if (!suppressor || isLibraryStep(suppressor) ||
      !warnedSteps.insert(step.op).second)
    return;
  InFlightDiagnostic warning = emitWarning(step.op->getLoc());
  warning << "this step is skipped: " << reasons.front().str();
  for (const Diagnostic &note : reasons.front().getNotes())
    warning.attachNote(note.getLocation()) << note.str();
  warning.attachNote(suppressor->getLoc()) << "the failure is suppressed here";
}

/// Whether `step` only runs other steps of the user's, which get their own
/// warnings.
static bool runsOwnSteps(Operation *step) {
  if (auto include = dyn_cast<transform::IncludeOp>(step))
    return !isLibraryStep(
        SymbolTable::lookupNearestSymbolFrom(include, include.getTarget()));
  return step->getNumRegions() != 0 &&
         !isa<transform::ApplyPatternsOp, transform::ApplyConversionPatternsOp,
              transform::ReplaceOp>(step);
}

static bool actsOnEmptyHandle(Step step) {
  if (step.op->getNumOperands() == 0)
    return false;
  Value handle = step.op->getOperand(0);
  bool isEmpty = false;
  if (isa<transform::TransformHandleTypeInterface>(handle.getType()))
    isEmpty = step.state.getPayloadOps(handle).empty();
  else if (isa<transform::TransformValueHandleTypeInterface>(handle.getType()))
    isEmpty = step.state.getPayloadValues(handle).empty();
  return isEmpty && !isLibraryStep(step.op) && mayChangePayload(step.op) &&
         !runsOwnSteps(step.op);
}

DiagnosedSilenceableFailure StockGuard::intercept(Step step, Proceed proceed) {
  static const GuardSet guards = createGuards();
  for (const GuardSet::Guard &guard : guards.lookup(step.op)) {
    llvm::Error refusal = guard.check(step.op, step.state);
    if (!refusal)
      continue;
    SmallVector<Diagnostic> reasons;
    reportRefusal(step.op, step.results, guard.request, std::move(refusal))
        .takeDiagnostics(reasons);
    warnIfSuppressed(step, reasons);
    return DiagnosedSilenceableFailure::silenceableFailure(std::move(reasons));
  }

  bool isIdle = actsOnEmptyHandle(step);
  DiagnosedSilenceableFailure outcome = proceed();
  if (isIdle && outcome.succeeded() && warnedSteps.insert(step.op).second)
    (emitWarning(step.op->getLoc())
     << "'" << step.op->getName() << "' does nothing, as its handle is empty")
            .attachNote(step.op->getOperand(0).getLoc())
        << "the handle comes from here";
  return outcome;
}
