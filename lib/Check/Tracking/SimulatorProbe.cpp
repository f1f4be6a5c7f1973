//===- SimulatorProbe.cpp - Watches a GPU kernel in the simulator ---------===//

#include "Probe.h"
#include "rota/Check/Diagnose.h"
#include "rota/Check/Program.h"
#include "rota/Runtime/DeviceChoice.h"

using namespace rota;
using namespace rota::tracking;

namespace {
class SimulatorProbe : public Probe {
public:
  SimulatorProbe(CompiledKernel kernel, Location location)
      : kernel(std::move(kernel)), location(location) {}

  Observation observe(ArrayRef<Tensor> arguments,
                      const Filling &filling) override;

private:
  Observation run(ArrayRef<Tensor> arguments, const Filling &filling,
                  bool isRepeatable);
  Diagnostic describe(const RotaSimReport &report, StringRef prefix) const;
  void addReport(const RotaSimReport &report, Observation &observation) const;

  /// All memory but the results' has this one origin.
  Origin getDeviceOrigin() const {
    return kernel.getSignature().results.size();
  }

  CompiledKernel kernel;
  /// For a report that names no place.
  Location location;
};
} // namespace

Diagnostic SimulatorProbe::describe(const RotaSimReport &report,
                                    StringRef prefix) const {
  Location place = location;
  if (report.sourceLine != 0)
    place = FileLineColLoc::get(location.getContext(), report.sourceFile,
                                report.sourceLine, report.sourceColumn);
  Diagnostic error(place, DiagnosticSeverity::Error);
  StringRef severity = report.isError ? "error: " : "warning: ";
  error << prefix + StringRef(report.text).split(severity).second.rtrim();
  return error;
}

void SimulatorProbe::addReport(const RotaSimReport &report,
                               Observation &observation) const {
  StringRef kind = report.kind;
  if (kind == "unwritten_read") {
    // The simulator does not say whose memory it was.
    for (Origin origin = 0; origin <= getDeviceOrigin(); ++origin) {
      auto [first, isNew] = observation.unwrittenReads.try_emplace(
          origin, describe(report, "uninitialized read: "));
      if (!isNew)
        first->second.attachNote(describe(report, "").getLocation())
            << "this reads unwritten memory too";
    }
  } else if (kind.ends_with("_out_of_bounds")) {
    observation.fault = describe(report, "out-of-bounds access: ");
  } else if (report.isError) {
    observation.isRace = kind.ends_with("_race") || kind.starts_with("async_");
    observation.fault = describe(report, observation.isRace ? "race: " : "");
  }
}

Observation SimulatorProbe::run(ArrayRef<Tensor> arguments,
                                const Filling &filling, bool isRepeatable) {
  SimulatorControls &simulator = *kernel.getSimulator();
  simulator.watchUnwritten(filling.getByte(getDeviceOrigin()), isRepeatable);
  Simulation simulation = {Sampling::WhenSlow};
  Execution execution = {kernel, simulation};
  execution.beforeCall = [&](std::span<const Tensor>,
                             std::span<const Tensor> results) {
    for (auto [origin, result] : llvm::enumerate(results))
      llvm::fill(result.getBuffer().getBytes(), filling.getByte(origin));
  };

  Observation observation;
  observation.setEnd(execution.run(arguments));
  for (const RotaSimReport &report : simulator.getReports())
    addReport(report, observation);
  simulator.watchUnwritten(std::nullopt, /*isRepeatable=*/false);
  // That clears a fault, and resets the global variables.
  if (Status renewed = kernel.getGpu()->renewContext(); !renewed)
    observation.failure = renewed.getProblem().message;
  return observation;
}

Observation SimulatorProbe::observe(ArrayRef<Tensor> arguments,
                                    const Filling &filling) {
  // Outputs are compared only after an unwritten read, which most kernels lack.
  if (filling.isUsual())
    if (Observation quick = run(arguments, filling, /*isRepeatable=*/false);
        quick.unwrittenReads.empty())
      return quick;
  return run(arguments, filling, /*isRepeatable=*/true);
}

std::unique_ptr<Probe>
tracking::createSimulatorProbe(Engine &engine, ModuleOp module,
                               const FunctionInterface &interface) {
  Operation *function = module.lookupSymbol(interface.signature.name);
  Location location = function ? function->getLoc() : module.getLoc();
  FailureOr<ChosenGpu> chosen = diagnose(
      location, chooseGpu(DeviceChoice::Simulator, interface.signature));
  if (failed(chosen))
    return nullptr;
  FailureOr<CompiledKernel> kernel = compileAndLoad(engine, module, interface);
  if (failed(kernel))
    return nullptr;
  kernel->setGpu(chosen->gpu);
  return std::make_unique<SimulatorProbe>(std::move(*kernel), location);
}
