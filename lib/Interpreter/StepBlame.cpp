//===- StepBlame.cpp - Ties failures to the schedule ----------------------===//

#include "StepBlame.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"

using namespace rota;

static constexpr size_t kMaxIncludeNotes = 16;

StepBlame::StepBlame(MLIRContext *context)
    : handler(context, [this](Diagnostic &diagnostic) {
        if (diagnostic.getSeverity() == DiagnosticSeverity::Error) {
          ++numErrors;
          annotate(diagnostic);
        }
        // Leaves the printing to the next handler.
        return failure();
      }) {}

static bool mentions(Diagnostic &diagnostic, Location place) {
  return diagnostic.getLocation() == place ||
         llvm::any_of(diagnostic.getNotes(), [&](Diagnostic &note) {
           return note.getLocation() == place;
         });
}

void StepBlame::annotate(Diagnostic &error) const {
  if (runningSteps.empty())
    return;
  if (Location step = runningSteps.back()->getLoc(); !mentions(error, step))
    error.attachNote(step) << "while running this step";
  size_t numNotes = 0;
  for (Operation *outer : llvm::drop_begin(llvm::reverse(runningSteps)))
    if (isa<transform::IncludeOp>(outer) && numNotes++ < kMaxIncludeNotes)
      error.attachNote(outer->getLoc()) << "included from here";
}

void StepBlame::keepActivities(size_t count) {
  while (activities.size() > count)
    activities.pop_back();
}

void StepBlame::beginActivity(Operation *step) {
  keepActivities(runningSteps.size());
  auto place = step->getLoc()->findInstanceOf<FileLineColLoc>();
  auto pass = dyn_cast<transform::ApplyRegisteredPassOp>(step);
  activities.emplace_back(
      place ? place.getFilename().strref() : "", place ? place.getLine() : 0,
      place ? place.getColumn() : 0,
      Twine(pass ? "running the pass '" : "running '") +
          (pass ? pass.getPassName() : step->getName().getStringRef()) + "'");
}

static std::string describeSilence(Operation *step) {
  return ("'" + step->getName().getStringRef() + "' failed, and gave no reason")
      .str();
}

/// Stock words some failures as remarks, so a command would fail with no error.
static void raiseToError(Diagnostic &reason) {
  if (reason.getSeverity() == DiagnosticSeverity::Error)
    return;
  Diagnostic error(reason.getLocation(), DiagnosticSeverity::Error);
  error << reason.str();
  for (Diagnostic &note : reason.getNotes())
    error.attachNote(note.getLocation()) << note.str();
  reason = std::move(error);
}

DiagnosedSilenceableFailure StepBlame::intercept(Step step, Proceed proceed) {
  Operation *op = step.op;
  if (isa<transform::NamedSequenceOp>(op))
    return proceed();

  unsigned errorsBefore = numErrors;
  beginActivity(op);
  runningSteps.push_back(op);
  DiagnosedSilenceableFailure outcome = proceed();
  keepActivities(runningSteps.size());
  if (outcome.isDefiniteFailure() && numErrors == errorsBefore &&
      !step.run.isStopped())
    op->emitError(describeSilence(op));
  runningSteps.pop_back();

  // The reasons are printed later, if at all, when this step is long over.
  if (!outcome.isSilenceableFailure() || op->getNumRegions() != 0)
    return outcome;
  SmallVector<Diagnostic> reasons;
  outcome.takeDiagnostics(reasons);
  if (reasons.back().getArguments().empty())
    reasons.back() << describeSilence(op);
  raiseToError(reasons.back());
  if (!mentions(reasons.back(), op->getLoc()))
    reasons.back().attachNote(op->getLoc())
        << (isa<transform::IncludeOp>(op) ? "included from here"
                                          : "while running this step");
  return DiagnosedSilenceableFailure::silenceableFailure(std::move(reasons));
}
