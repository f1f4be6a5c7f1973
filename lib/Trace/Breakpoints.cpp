//===- Breakpoints.cpp - Prints or stops after a step ---------------------===//

#include "rota/Trace/Breakpoints.h"

using namespace rota;

static constexpr llvm::StringLiteral kPrint = "print after";
static constexpr llvm::StringLiteral kStop = "stop after";

FailureOr<Breakpoints> Breakpoints::create(const Schedule &schedule,
                                           const Request &request) {
  Breakpoints breakpoints;
  for (const ScheduleLine &line : request.printAfter) {
    FailureOr<Operation *> step = line.findStep(schedule, kPrint);
    if (failed(step))
      return failure();
    breakpoints.printCounts[*step] = 0;
  }
  if (request.stopAfter) {
    FailureOr<Operation *> step = request.stopAfter->findStep(schedule, kStop);
    if (failed(step))
      return failure();
    breakpoints.stoppingStep = *step;
  }
  return breakpoints;
}

/// The heading is a comment, so that the text is a payload again.
static void printPayload(Step step, unsigned count, bool hasFailed) {
  auto place = step.op->getLoc()->findInstanceOf<FileLineColLoc>();
  // Standard error has no buffer, and the printer writes a token at a time.
  llvm::buffer_ostream os(llvm::errs());
  os << "// ----- after " << place.getFilename().strref() << ':'
     << place.getLine() << ", '" << step.op->getName() << "', run " << count
     << (hasFailed ? ", which failed" : "") << '\n';
  step.run.inspectPayload([&](ModuleOp payload) { payload.print(os); });
}

DiagnosedSilenceableFailure Breakpoints::intercept(Step step, Proceed proceed) {
  DiagnosedSilenceableFailure outcome = proceed();
  // After a definite failure, the payload may not even be printable.
  if (outcome.isDefiniteFailure())
    return outcome;

  if (auto *entry = printCounts.find(step.op); entry != printCounts.end())
    printPayload(step, ++entry->second, !outcome.succeeded());
  if (step.op != stoppingStep)
    return outcome;
  hasTriedToStop = true;
  hasStopped = outcome.succeeded();
  return hasStopped ? step.run.stop() : std::move(outcome);
}

LogicalResult Breakpoints::verifyReached() const {
  auto reject = [](Operation *step, StringRef request, StringRef reason) {
    return step->emitError()
           << "cannot " << request << " this step: " << reason;
  };
  StringRef unreached = hasStopped ? "the schedule was stopped before it"
                                   : "the schedule never reached it";
  if (stoppingStep && !hasStopped)
    return reject(stoppingStep, kStop,
                  hasTriedToStop ? "it failed each time that it ran"
                                 : unreached);
  for (auto [step, count] : printCounts)
    if (count == 0)
      return reject(step, kPrint, unreached);
  return success();
}
