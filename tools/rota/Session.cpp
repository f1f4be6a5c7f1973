//===- Session.cpp - The steps that commands share ------------------------===//

#include "Session.h"

#include "Commands.h"

#include "rota/Check/Blame.h"
#include "rota/Check/Diagnose.h"
#include "rota/Support/Activity.h"
#include "rota/Support/OutputFiles.h"

#include "llvm/Support/FileSystem.h"

using namespace rota;

LogicalResult Session::protectSources() const {
  std::vector<std::string> outputs = options.outputs;
  if (options.depfile)
    outputs.push_back(*options.depfile);
  for (const std::string &output : outputs) {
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
  if (options.cudaHome)
    setenv("CUDA_HOME", options.cudaHome->c_str(), /*overwrite=*/1);

  FailureOr<Payload> loaded = engine.loadPayload(options.payload);
  if (failed(loaded))
    return failure();
  payload = std::move(*loaded);
  if (failed(selectTarget(getModule(), options.target,
                          getRequestedThreads(options.threads))))
    return failure();

  schedule = options.schedule
                 ? engine.loadSchedule(*options.schedule, options.entryPoint)
                 : engine.loadDefaultSchedule(payload, options.entryPoint);
  if (!schedule)
    return failure();
  if (options.isUnchecked)
    schedule->disableGuards();
  for (const auto &[name, value] : options.knobs)
    if (failed(schedule->selectKnob(name, value)))
      return failure();
  breakpoints = Breakpoints::create(*schedule, options.breakpoints);
  return success(breakpoints.has_value());
}

LogicalResult Session::applySchedule(ArrayRef<StepInterceptor *> interceptors) {
  SmallVector<StepInterceptor *> chain = {&*breakpoints};
  llvm::append_range(chain, interceptors);
  if (failed(schedule->apply(getModule(), chain)))
    return failure();
  return breakpoints->verifyReached();
}

FailureOr<const AppliedSchedule *> Session::applyScheduleOnRecord() {
  applied.emplace(AppliedSchedule{*schedule, getModule().clone(), getModule()});
  if (failed(applySchedule(&applied->history)))
    return failure();
  return &*applied;
}

FailureOr<std::shared_ptr<Gpu>>
Session::openGpu(const Signature &signature) const {
  ScopedActivity activity("", 0, 0, "starting the CUDA driver");
  Result<ChosenGpu> chosen = chooseGpu(options.device, signature);
  if (!chosen)
    return reportError(chosen.getProblem().message);
  if (!chosen->note.empty() && !std::exchange(*hasNamedDevice, true))
    llvm::errs() << "rota: note: " << chosen->note << '\n';
  return chosen->gpu;
}

FailureOr<Program> Session::buildProgram() {
  if (failed(load()))
    return failure();
  FailureOr<FunctionInterface> interface =
      describeOneFunction(getModule(), options.function);
  if (failed(interface))
    return failure();
  threadCount = useThreads(options.threads);
  if (failed(applyScheduleOnRecord()) ||
      failed(checkRunsHere(getModule(), *interface)))
    return failure();
  FailureOr<std::string> library =
      compileOrBlame(engine, *applied, *interface, EmitKind::SharedLibrary);
  if (failed(library))
    return failure();

  const Signature &signature = interface->signature;
  FailureOr<CompiledKernel> kernel =
      diagnose(applied->before->lookupSymbol(signature.name)->getLoc(),
               CompiledKernel::load(*library, signature.symbol));
  if (failed(kernel))
    return failure();
  auto open = [this, signature] { return openGpu(signature); };
  return Program{*applied, std::move(*interface), std::move(*kernel), open};
}

FailureOr<Inputs> Session::getInputs(const Program &program) const {
  FailureOr<Inputs> inputs = Inputs::get(program, options.inputs);
  if (succeeded(inputs) && inputs->hasInventedSizes())
    llvm::errs() << "rota: note: using --shape "
                 << inputs->formatDynamicShapes() << '\n';
  return inputs;
}
