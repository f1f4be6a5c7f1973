//===- SimCommand.cpp - rota sim ------------------------------------------===//

#include "Commands.h"

#include "rota/Runtime/Measurement.h"
#include "rota/Simulator/LaunchFile.h"

using namespace rota;

static void printReports(const SimulatorControls &simulator) {
  for (const RotaSimReport &report : simulator.getReports())
    llvm::errs() << report.text;
}

static Status simulate(const Options &options) {
  Result<LaunchFile> launch = readLaunchFile(options.payload);
  ROTA_TRY(launch);
  Result<ChosenGpu> chosen =
      chooseGpu(DeviceChoice::Simulator, {&launch->chip, 1});
  ROTA_TRY(chosen);
  SimulatorControls &simulator = *chosen->gpu->getSimulator();
  ROTA_TRY(simulator.setStrict(options.isStrict));

  Status ran = runLaunch(*launch, *chosen->gpu);
  printReports(simulator);
  ROTA_TRY(ran);
  if (options.printsCounters)
    llvm::outs() << formatCounters(simulator.getCounters());

  Result<size_t> compared = compareOutputs(*launch);
  ROTA_TRY(compared);
  llvm::outs() << launch->entry << ": no fault, and ";
  if (*compared == 0)
    llvm::outs() << "no output has expected values\n";
  else
    llvm::outs() << *compared
                 << (*compared == 1 ? " output matches\n" : " outputs match\n");
  return {};
}

LogicalResult rota::runSim(const Options &options) {
  Status status = simulate(options);
  return status ? success() : reportError(status.getProblem().message);
}
