//===- Inquiry.cpp - Looks for the step behind a fault --------------------===//
//
// No state is kept. Each one that the search asks for is made again in a fork,
// by replaying the schedule, so a check that passes pays nothing for this.
//
// In the middle of an included sequence, the payload may be wrong for a while,
// or not yet fit to compile. So the search first narrows down the steps of the
// entry point, and only then goes into the guilty one.
//
//===----------------------------------------------------------------------===//

#include "Inquiry.h"

#include "Accusation.h"
#include "Replay.h"

#include <chrono>

using namespace rota;
using Finding = Bisection::Finding;

static std::vector<size_t> findRewrites(const StepHistory &history) {
  std::vector<size_t> rewrites;
  for (auto [index, step] : llvm::enumerate(history.getEntries()))
    if (step.isRewrite && !step.isRolledBack)
      rewrites.push_back(index);
  return rewrites;
}

/// Ranks a state by how many steps are running between the rewrites around it.
static std::vector<unsigned> rankStates(const StepHistory &history,
                                        ArrayRef<size_t> rewrites) {
  if (rewrites.empty())
    return {};
  ArrayRef<StepHistory::Entry> steps = history.getEntries();
  // The unscheduled payload is the slowest to run, and seldom at fault.
  std::vector<unsigned> ranks = {UINT_MAX};
  for (auto [before, after] : llvm::zip(rewrites, rewrites.drop_front())) {
    unsigned &depth = ranks.emplace_back(0);
    for (auto outer = steps[after].parent; outer; outer = steps[*outer].parent)
      depth += *outer < before;
  }
  return ranks;
}

Finding Inquiry::examine(size_t state, Test test, double maxSeconds) {
  Attempt attempt = Attempt::makeSilently(
      [&](Suspect &suspect, raw_ostream &) {
        OwningOpRef<ModuleOp> payload =
            state == 0 ? applied.before.get().clone()
                       : replay(applied, rewrites[state - 1]);
        if (!payload)
          return failure();
        // What was worth a warning has had one.
        ScopedDiagnosticHandler dropWarnings(
            payload->getContext(), [](Diagnostic &diagnostic) {
              return success(diagnostic.getSeverity() !=
                             DiagnosticSeverity::Error);
            });
        return test(*payload, suspect);
      },
      maxSeconds);
  timeouts += attempt.isOutOfTime();
  if (!attempt.accusesSchedule())
    return attempt.hasSucceeded() ? Finding::Right : Finding::Unknown;
  evidence = std::move(attempt);
  isConfirmed = true;
  return Finding::Wrong;
}

Inquiry::Inquiry(const AppliedSchedule &applied, Attempt failure, Test test)
    : applied(applied), rewrites(findRewrites(applied.history)),
      bisection(rankStates(applied.history, rewrites)),
      evidence(std::move(failure)) {
  constexpr unsigned kMaxTries = 64, kMaxTimeouts = 3;
  constexpr auto kPatience = std::chrono::seconds(10);
  if (!evidence.accusesSchedule())
    return;

  // An early state may be a hundred times slower than the finished kernel.
  double maxSeconds = std::max(30.0, 10 * evidence.seconds);
  std::optional start = std::chrono::steady_clock::now();
  for (unsigned tries = 0; tries < kMaxTries && timeouts < kMaxTimeouts;
       ++tries) {
    std::optional<size_t> state = bisection.chooseState();
    if (!state)
      break;
    if (start && std::chrono::steady_clock::now() - *start > kPatience) {
      llvm::errs() << "rota: note: found a fault; looking for its step\n";
      start.reset();
    }
    bisection.record(*state, examine(*state, test, maxSeconds));
  }
  if (!isConfirmed)
    examine(bisection.getFirstWrong(), test, maxSeconds);
}

Inquiry Inquiry::intoKernel(Engine &engine, Program &program, Attempt failure,
                            Test test) {
  auto testKernel = [&](ModuleOp state, Suspect &suspect) {
    OwningOpRef<ModuleOp> copy = state.clone();
    FailureOr<CompiledKernel> kernel =
        compileAndLoad(engine, *copy, program.interface);
    if (failed(kernel))
      return mlir::failure();
    program.kernel = std::move(*kernel);
    return test(state, suspect);
  };
  return {program.origin, std::move(failure), testKernel};
}

void Inquiry::accuse(StringRef effect) const {
  size_t last = bisection.getFirstWrong();
  size_t first = std::max<size_t>(bisection.getFirstSuspect(), 1);
  InFlightDiagnostic error = accuseStep(applied, rewrites[last - 1], effect);
  if (first < last)
    error.attachNote(
        applied.history.getEntries()[rewrites[first - 1]].op->getLoc())
        << "the cause may lie as early as this step, " << last - first
        << " before it: the states between them could not be run";
}

LogicalResult Inquiry::report(StringRef effect) const {
  if (isConfirmed && !blamesPayload())
    std::ignore = Attempt::makeSilently([&](Suspect &, raw_ostream &) {
                    accuse(effect);
                    return failure();
                  }).report();
  std::ignore = evidence.report();
  if (blamesPayload() && !rewrites.empty())
    llvm::errs() << "rota: note: no step is to blame, as this happens without "
                    "the schedule too\n";
  return failure();
}
