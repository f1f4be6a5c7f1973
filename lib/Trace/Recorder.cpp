//===- Recorder.cpp - Keeps the journal of a run --------------------------===//

#include "Recorder.h"

#include "rota/Report/HtmlPage.h"
#include "rota/TransformOps/KernelOps.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"

using namespace rota;
namespace json = llvm::json;

static constexpr size_t kMaxMessageBytes = 4000;
/// Of a step's reasons, and of a message's notes.
static constexpr size_t kMaxMessages = 32;

Recorder::Recorder(MLIRContext *context, const Places &places, raw_ostream &os)
    : places(places), journal(os), payload(journal),
      handler(context, [this](Diagnostic &diagnostic) {
        recordDiagnostic(diagnostic);
        // Leaves the printing to the next handler.
        return failure();
      }) {}

static json::Object describe(Diagnostic &diagnostic, StringRef kind) {
  json::Array notes;
  for (Diagnostic &note : diagnostic.getNotes())
    if (notes.size() < kMaxMessages)
      notes.push_back(describe(note, "note"));
  json::Object message = describeLocation(diagnostic.getLocation());
  message["kind"] = kind;
  message["text"] = toJsonText(diagnostic.str(), kMaxMessageBytes);
  message["notes"] = std::move(notes);
  return message;
}

/// Whether `op` opens an alternative or a rule, before which the interpreter
/// undoes the last one.
static bool opensAttempt(Operation *op, Operation *parentStep) {
  return !op->getPrevNode() &&
         isa<transform::AlternativesOp, DispatchOp>(parentStep);
}

bool Recorder::isRecording() {
  if (!hasGap && journal.isFull()) {
    hasGap = true;
    journal.writeGap();
  }
  return !hasGap;
}

unsigned Recorder::writeBeginning(Operation *op,
                                  ArrayRef<Journal::Constant> operands) {
  return latestNumbers[op] = journal.beginStep(places.getNumber(op), operands);
}

void Recorder::begin(Step step) {
  Visit visit = {step.op, std::nullopt, now()};
  if (isRecording()) {
    if (running.empty() || opensAttempt(step.op, running.back().op))
      payload.recordChanges(step.run);
    visit.number = writeBeginning(
        step.op, payload.describe(getOperandContents(step), step.run));
  }
  running.push_back(visit);
  ended = {};
}

void Recorder::end(Step step, DiagnosedSilenceableFailure &outcome) {
  ended = running.pop_back_val();
  if (!ended.number)
    return;
  Clock::duration time = now() - ended.start;
  // The payload may be half rewritten, and the results may dangle.
  if (outcome.isDefiniteFailure())
    return journal.endStep(step.run.isStopped() ? "stopped" : "failed", time,
                           {});

  if (outcome.isSilenceableFailure()) {
    SmallVector<Diagnostic> reasons;
    outcome.takeDiagnostics(reasons);
    for (Diagnostic &reason : MutableArrayRef(reasons).take_front(kMaxMessages))
      journal.writeMessage(*ended.number,
                           journal.intern(describe(reason, "reason")));
    outcome =
        DiagnosedSilenceableFailure::silenceableFailure(std::move(reasons));
  }
  SmallVector<Journal::Constant> results;
  if (isRecording()) {
    if (running.empty() || mayChangePayload(step.op))
      payload.recordChanges(step.run);
    results = payload.describe(getResultContents(step), step.run);
  }
  journal.endStep(outcome.succeeded() ? "succeeded" : "refused", time, results);
}

DiagnosedSilenceableFailure Recorder::intercept(Step step, Proceed proceed) {
  auto offTheClock = [&](function_ref<void()> work) {
    Clock::time_point start = Clock::now();
    work();
    ownTime += Clock::now() - start;
  };
  offTheClock([&] { begin(step); });
  DiagnosedSilenceableFailure outcome = proceed();
  offTheClock([&] { end(step, outcome); });
  return outcome;
}

/// The first op of the schedule that `diagnostic` points at, or null.
static Operation *findMentionedOp(Diagnostic &diagnostic,
                                  const Places &places) {
  if (Operation *op = places.lookup(diagnostic.getLocation()))
    return op;
  for (Diagnostic &note : diagnostic.getNotes())
    if (Operation *op = places.lookup(note.getLocation()))
      return op;
  return nullptr;
}

unsigned Recorder::findCulprit(Diagnostic &diagnostic) {
  Operation *op = findMentionedOp(diagnostic, places);
  // A refusal becomes an error only once the run is over. The entry point is 0.
  if (running.empty())
    return latestNumbers.lookup(op);
  for (Visit &visit : running)
    if (!visit.number)
      visit.number = writeBeginning(visit.op, {});

  // The interpreter checks handles before and after the hook, so a step may be
  // at fault that has just ended, or that never gets to begin.
  if (op && op == ended.op && ended.number)
    return *ended.number;
  auto isMentioned = [&](const Visit &visit) { return visit.op == op; };
  if (!op || llvm::any_of(running, isMentioned) ||
      diagnostic.getSeverity() != DiagnosticSeverity::Error)
    return *running.back().number;
  ended = {op, writeBeginning(op, {}), now()};
  journal.endStep("failed", {}, {});
  return *ended.number;
}

void Recorder::recordDiagnostic(Diagnostic &diagnostic) {
  DiagnosticSeverity severity = diagnostic.getSeverity();
  bool isError = severity == DiagnosticSeverity::Error;
  if (latestNumbers.empty() || (!isError && !isRecording()))
    return;
  StringRef kind = isError                                   ? "error"
                   : severity == DiagnosticSeverity::Warning ? "warning"
                                                             : "remark";
  unsigned step = findCulprit(diagnostic);
  journal.writeMessage(step, journal.intern(describe(diagnostic, kind)));
}
