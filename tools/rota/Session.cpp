//===- Session.cpp - The steps that commands share ------------------------===//

#include "Session.h"

#include "Commands.h"

#include "rota/Support/OutputFiles.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Threading.h"

using namespace rota;

static std::optional<int64_t> getRequestedThreads(const Options &options) {
  if (options.threads)
    return options.threads;
  // A list gives a count for each level of nesting.
  StringRef counts = std::getenv("OMP_NUM_THREADS");
  return parseThreadCount(counts.split(',').first);
}

int64_t Session::getThreadCount() const {
  return getRequestedThreads(options).value_or(
      llvm::hardware_concurrency().compute_thread_count());
}

LogicalResult Session::protectSources() const {
  for (const std::string &output : options.outputs) {
    auto replaces = [&](StringRef source) {
      return !isStream(output) && llvm::sys::fs::equivalent(output, source);
    };
    if (replaces(options.payload))
      return reportError("cannot write '" + output + "': it is the payload");
    // Without the extension it may be a library script's name.
    if (StringRef(output).ends_with(".mlir") &&
        replaces(options.schedule.value_or("")))
      return reportError("cannot write '" + output + "': it is the schedule");
  }
  return success();
}

LogicalResult Session::load() {
  if (options.device != "auto")
    return reportError("--device=" + options.device +
                       " needs a GPU target, and Rota has only CPU targets");

  FailureOr<Payload> loaded = engine.loadPayload(options.payload);
  if (failed(loaded))
    return failure();
  payload = std::move(*loaded);
  if (failed(selectTarget(getModule(), options.target,
                          getRequestedThreads(options))))
    return failure();

  schedule = options.schedule
                 ? engine.loadSchedule(*options.schedule, options.entryPoint)
                 : engine.loadDefaultSchedule(payload, options.entryPoint);
  if (!schedule)
    return failure();
  for (const auto &[name, value] : options.knobs)
    if (failed(schedule->selectKnob(name, value)))
      return failure();
  return success();
}

LogicalResult Session::applySchedule() { return schedule->apply(getModule()); }

FailureOr<Program> Session::buildProgram() {
  if (failed(load()))
    return failure();
  FailureOr<FunctionInterface> interface =
      describeOneFunction(getModule(), options.function);
  if (failed(interface))
    return failure();
  OwningOpRef<ModuleOp> unscheduled = getModule().clone();
  if (failed(applySchedule()))
    return failure();

  // OpenMP reads this once, when a kernel first loads it.
  setenv("OMP_NUM_THREADS", std::to_string(getThreadCount()).c_str(),
         /*overwrite=*/1);
  FailureOr<CompiledKernel> kernel =
      compileAndLoad(engine, getModule(), *interface);
  if (failed(kernel))
    return failure();
  return Program{std::move(unscheduled), std::move(*interface),
                 std::move(*kernel)};
}

FailureOr<Inputs> Session::getInputs(const Program &program) const {
  FailureOr<Inputs> inputs = Inputs::get(program, options.inputs);
  if (succeeded(inputs) && inputs->hasInventedSizes())
    llvm::errs() << "rota: note: using --shape "
                 << inputs->formatDynamicShapes() << '\n';
  return inputs;
}
