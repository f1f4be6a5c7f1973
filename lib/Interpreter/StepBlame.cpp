//===- StepBlame.cpp - Ties failures to the schedule ----------------------===//

#include "StepBlame.h"

#include "rota/Support/Activity.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"
#include "mlir/IR/Verifier.h"

using namespace rota;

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
  for (Operation *outer : llvm::drop_begin(llvm::reverse(runningSteps)))
    if (isa<transform::IncludeOp>(outer))
      error.attachNote(outer->getLoc()) << "included from here";
}

DiagnosedSilenceableFailure StepBlame::intercept(Step step, Proceed proceed) {
  Operation *op = step.op;
  if (isa<transform::NamedSequenceOp>(op))
    return proceed();

  auto place = op->getLoc()->findInstanceOf<FileLineColLoc>();
  ScopedActivity activity(place ? place.getFilename().strref() : "",
                          place ? place.getLine() : 0,
                          place ? place.getColumn() : 0,
                          "running '" + op->getName().getStringRef() + "'");
  unsigned errorsBefore = numErrors;
  runningSteps.push_back(op);
  DiagnosedSilenceableFailure outcome = proceed();
  if (outcome.isDefiniteFailure() && numErrors == errorsBefore &&
      !step.run.isStopped())
    op->emitError() << "'" << op->getName() << "' failed, and gave no reason";
  runningSteps.pop_back();

  // The reasons are printed later, if at all, when this step is long over.
  if (!outcome.isSilenceableFailure() || op->getNumRegions() != 0)
    return outcome;
  SmallVector<Diagnostic> reasons;
  outcome.takeDiagnostics(reasons);
  if (!mentions(reasons.back(), op->getLoc()))
    reasons.back().attachNote(op->getLoc())
        << (isa<transform::IncludeOp>(op) ? "included from here"
                                          : "while running this step");
  return DiagnosedSilenceableFailure::silenceableFailure(std::move(reasons));
}

DiagnosedSilenceableFailure StepVerifier::intercept(Step step,
                                                    Proceed proceed) {
  DiagnosedSilenceableFailure outcome = proceed();
  if (outcome.succeeded() && failed(verify(step.state.getTopLevel())))
    return emitDefiniteFailure(step.op, "this step left the payload invalid");
  return outcome;
}
