//===- Attempt.cpp - Work whose failure is looked into --------------------===//

#include "Attempt.h"

#include "rota/Support/ChildProcess.h"
#include "rota/Support/SharedValue.h"

#include "mlir/IR/Diagnostics.h"

#include <chrono>
#include <fcntl.h>
#include <unistd.h>

using namespace rota;

static Attempt runIsolated(Attempt::Work work,
                           const IsolatedTask::Options &options) {
  SharedValue<Suspect> suspect;
  auto start = std::chrono::steady_clock::now();
  llvm::Expected<IsolatedTask> task = IsolatedTask::start(
      [&](raw_ostream &answer) { return work(*suspect, answer); }, options);
  if (!task)
    return {.errors = "rota: error: " + toString(task.takeError()) + "\n"};

  IsolatedTask::Outcome outcome = task->wait();
  std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
  return {outcome.ending, *suspect, std::move(outcome.answer),
          outcome.diagnostics + outcome.obituary, time.count()};
}

Attempt Attempt::make(MLIRContext *context, Work work) {
  auto holdErrors = [](Diagnostic &diagnostic) {
    if (diagnostic.getSeverity() == DiagnosticSeverity::Error)
      IsolatedTask::captureDiagnostics();
    return failure();
  };
  return runIsolated(
      [&](Suspect &suspect, raw_ostream &answer) {
        ScopedDiagnosticHandler handler(context, holdErrors);
        return work(suspect, answer);
      },
      {});
}

Attempt Attempt::makeSilently(Work work, std::optional<double> maxSeconds) {
  return runIsolated(
      [&](Suspect &suspect, raw_ostream &answer) {
        dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
        return work(suspect, answer);
      },
      {.capturesDiagnostics = true, .maxSeconds = maxSeconds});
}

LogicalResult Attempt::report() const {
  if (!hasSucceeded())
    llvm::errs() << errors;
  if (hasCrashed())
    requestReproducer();
  return success(hasSucceeded());
}
