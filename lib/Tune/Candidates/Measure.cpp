//===- Measure.cpp - Checks and times candidates --------------------------===//

#include "rota/Tune/Measure.h"

#include "rota/Check/Blame.h"
#include "rota/Check/Check.h"
#include "rota/Check/Diagnose.h"
#include "rota/Interpreter/Compile.h"
#include "rota/Runtime/Bundle.h"
#include "rota/Runtime/Race.h"
#include "rota/Support/SharedValue.h"
#include "rota/Tune/Build.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Threading.h"
#include "llvm/TargetParser/Host.h"

using namespace rota;
using namespace rota::tuning;
using Ending = IsolatedTask::Ending;

static llvm::Expected<IsolatedTask::Outcome>
finish(llvm::Expected<IsolatedTask> task) {
  if (!task)
    return task.takeError();
  return task->wait();
}

static std::string identifyCpu() {
  // A virtual machine may give several generations one name.
  std::string model = llvm::sys::getHostCPUName().str();
  if (auto file = llvm::MemoryBuffer::getFileAsStream("/proc/cpuinfo")) {
    StringRef rest = (*file)->getBuffer().split("model name").second;
    if (StringRef name = rest.split(':').second.split('\n').first.trim();
        !name.empty())
      model = (name + " (" + model + ")").str();
  }
  return llvm::formatv("{0}, {1} cores", model,
                       llvm::hardware_concurrency().compute_thread_count());
}

llvm::Expected<std::string>
rota::tuning::identifyMachine(DeviceChoice device, const Signature &signature) {
  auto identify = [&](raw_ostream &answer) {
    Result<ChosenGpu> chosen = chooseGpu(device, signature);
    if (!chosen)
      answer << chosen.getProblem().message;
    else if (!chosen->gpu)
      answer << identifyCpu();
    else
      answer << (chosen->gpu->getSimulator()
                     ? kSimulator.str()
                     : chosen->gpu->getDescription().name);
    return success(static_cast<bool>(chosen));
  };
  llvm::Expected<IsolatedTask::Outcome> outcome =
      finish(IsolatedTask::start(identify, {}));
  if (!outcome)
    return outcome.takeError();
  if (outcome->ending != Ending::Succeeded)
    return llvm::createStringError(outcome->answer + outcome->obituary);
  return outcome->answer;
}

static FailureOr<Program> load(const Workshop &workshop, const Subject &subject,
                               const AppliedSchedule &applied,
                               StringRef library) {
  ModuleOp payload = *applied.before;
  Location location = payload.getLoc();
  FailureOr<FunctionInterface> interface =
      describeOneFunction(payload, std::nullopt);
  FailureOr<CompiledKernel> kernel = diagnose(
      location,
      CompiledKernel::load(library, subject.interface.signature.symbol));
  if (failed(interface) || failed(kernel))
    return failure();
  auto openGpu = [&workshop, &subject,
                  location]() -> FailureOr<std::shared_ptr<Gpu>> {
    FailureOr<ChosenGpu> chosen = diagnose(
        location, chooseGpu(workshop.device, subject.interface.signature));
    if (failed(chosen))
      return failure();
    return chosen->gpu;
  };
  return Program{applied, std::move(*interface), std::move(*kernel), openGpu};
}

/// Loads a library into this process, and calls `use` for each of the shapes.
static LogicalResult
forEachCall(const Workshop &workshop, const Subject &subject, StringRef library,
            function_ref<LogicalResult(const Program &, const Inputs &)> use) {
  AppliedSchedule applied{workshop.schedule, subject.payload.get().clone(),
                          nullptr};
  FailureOr<Program> program = load(workshop, subject, applied, library);
  if (failed(program) || failed(program->openDevice()))
    return failure();
  for (const ShapeSet &shapes : subject.shapes) {
    FailureOr<Inputs> inputs = Inputs::get(*program, {{}, shapes});
    if (failed(inputs) || failed(use(*program, *inputs)))
      return failure();
  }
  return success();
}

namespace {
/// Checks a library's values at each shape, and keeps what it takes to time it.
struct CheckedKernel {
  LogicalResult check(const Workshop &workshop, const Subject &subject,
                      StringRef library);

  CompiledKernel kernel;
  /// Arguments on which the payload has ordinary results.
  Calls calls;
};
} // namespace

LogicalResult CheckedKernel::check(const Workshop &workshop,
                                   const Subject &subject, StringRef library) {
  return forEachCall(
      workshop, subject, library,
      [&](const Program &program, const Inputs &inputs) {
        FailureOr<CheckReport> report =
            checkValues(workshop.engine, program, inputs, Sampling::WhenSlow);
        if (failed(report))
          return failure();
        FailureOr<std::vector<Tensor>> call = inputs.make(report->style);
        if (failed(call))
          return failure();
        kernel = program.kernel;
        calls.push_back(std::move(*call));
        return success();
      });
}

llvm::Error rota::tuning::measure(const Workshop &workshop,
                                  const Subject &subject, Candidate &candidate,
                                  const CandidateLimits &limits,
                                  std::optional<double> best) {
  SharedValue<Screening> timing;
  auto work = [&](raw_ostream &) -> LogicalResult {
    Location location = subject.payload.get().getLoc();
    CheckedKernel checked;
    if (failed(checked.check(workshop, subject, candidate.library)))
      return failure();
    if (workshop.isSimulated)
      return success();

    ScopedActivity activity = beginActivity(location, "timing the kernel");
    FailureOr<Screening> found =
        diagnose(location, screen(checked.kernel, checked.calls, best));
    *timing = found.value_or(Screening());
    return found;
  };
  llvm::Expected<IsolatedTask::Outcome> outcome =
      finish(startConfined(work, limits));
  if (!outcome)
    return outcome.takeError();

  Trial &trial = candidate.trial;
  if (outcome->ending != Ending::Succeeded)
    return recordFailure(trial, *outcome, Trial::Status::Wrong, limits);
  trial.status = Trial::Status::Verified;
  if (!workshop.isSimulated) {
    trial.status =
        timing->isSlow ? Trial::Status::Slow : Trial::Status::Measured;
    trial.seconds = timing->seconds;
    trial.spread = timing->spread;
    candidate.wasContended = timing->isContended;
  }
  return llvm::Error::success();
}

llvm::Expected<Final> rota::tuning::holdFinal(const Workshop &workshop,
                                              const Subject &subject,
                                              ArrayRef<Candidate> finalists,
                                              const CandidateLimits &limits) {
  auto work = [&](raw_ostream &answer) {
    CheckedKernel checked;
    std::vector<CompiledKernel> kernels;
    for (const Candidate &finalist : finalists) {
      checked.calls.clear();
      if (failed(checked.check(workshop, subject, finalist.library)))
        return failure();
      kernels.push_back(checked.kernel);
    }
    FailureOr<RaceResult> raced = diagnose(
        subject.payload.get().getLoc(),
        race(kernels, finalists.front().trial.isDefault, checked.calls));
    if (failed(raced))
      return failure();

    auto ids = llvm::map_to_vector(
        finalists, [](const Candidate &finalist) { return finalist.trial.id; });
    answer << toJSON(Final::get(ids, *raced));
    return success();
  };
  constexpr double kTurns = 50;
  llvm::Expected<IsolatedTask::Outcome> outcome =
      finish(startConfined(work, {kTurns * limits.seconds, limits.bytes}));
  if (!outcome)
    return outcome.takeError();
  if (outcome->ending != Ending::Succeeded)
    return llvm::createStringError("cannot time the finalists again:\n" +
                                   outcome->diagnostics + outcome->obituary);
  return llvm::json::parse<Final>(outcome->answer);
}

llvm::Error rota::tuning::confirm(const Workshop &workshop,
                                  const Subject &subject, Trial &trial,
                                  const CandidateLimits &limits) {
  auto work = [&](raw_ostream &) -> LogicalResult {
    AppliedSchedule applied{workshop.schedule, subject.payload.get().clone(),
                            *subject.payload};
    if (failed(
            applyChoice(workshop, subject, trial.getChoice(), applied.after)))
      return failure();
    FailureOr<std::string> library = compileOrBlame(
        workshop.engine, applied, subject.interface, EmitKind::SharedLibrary);
    if (failed(library))
      return failure();
    FailureOr<Program> program = load(workshop, subject, applied, *library);
    if (failed(program))
      return failure();
    // A tuned schedule takes a dynamic kernel at every size.
    FailureOr<Inputs> inputs = Inputs::get(*program, {});
    if (failed(inputs))
      inputs = Inputs::get(*program, {{}, subject.shapes.front()});
    return success(succeeded(inputs) &&
                   succeeded(check(workshop.engine, *program, *inputs,
                                   Sampling::WhenSlow)));
  };
  constexpr double kRuns = 50;
  CandidateLimits wider = {kRuns * limits.seconds, UINT64_MAX};
  llvm::Expected<IsolatedTask::Outcome> outcome =
      finish(startConfined(work, wider));
  if (!outcome || outcome->ending == Ending::Succeeded)
    return outcome.takeError();
  return recordFailure(trial, *outcome, Trial::Status::Wrong, wider);
}

LogicalResult rota::tuning::checkMeasurable(const Workshop &workshop,
                                            const Subject &subject) {
  auto work = [&](raw_ostream &) {
    OwningOpRef<ModuleOp> payload = subject.payload.get().clone();
    FailureOr<std::string> library = compile(
        workshop.engine, *payload, subject.interface, EmitKind::SharedLibrary);
    return success(succeeded(library) && succeeded(CheckedKernel().check(
                                             workshop, subject, *library)));
  };
  llvm::Expected<IsolatedTask::Outcome> outcome =
      finish(IsolatedTask::start(work, {}));
  if (!outcome)
    return emitError(subject.payload.get().getLoc(),
                     toString(outcome.takeError()));
  llvm::errs() << outcome->obituary;
  return success(outcome->ending == Ending::Succeeded);
}

llvm::Expected<std::vector<Expectation>>
rota::tuning::expectValues(const Workshop &workshop, const Subject &subject,
                           StringRef library) {
  auto work = [&](raw_ostream &answer) {
    Bundle carrier;
    Bundle::Kernel &kernel = carrier.kernels.emplace_back();
    kernel.signature = subject.interface.signature;
    LogicalResult result =
        forEachCall(workshop, subject, library,
                    [&](const Program &program, const Inputs &inputs) {
                      FailureOr<Expectation> call =
                          getExpectation(workshop.engine, program, inputs);
                      if (succeeded(call))
                        kernel.calls.push_back(std::move(*call));
                      return LogicalResult(call);
                    });
    answer << carrier.encode();
    return result;
  };
  llvm::Expected<IsolatedTask::Outcome> outcome =
      finish(IsolatedTask::start(work, {.capturesDiagnostics = true}));
  if (!outcome)
    return outcome.takeError();
  Result<Bundle> carrier = Bundle::decode(outcome->answer);
  if (outcome->ending != Ending::Succeeded || !carrier)
    return llvm::createStringError(
        "cannot compute the values that a bundle expects:\n" +
        outcome->diagnostics + outcome->obituary);
  return std::move(carrier->kernels.front().calls);
}
