//===- TuneCommand.cpp - rota tune, and its workers' part -----------------===//

#include "Commands.h"
#include "rota/Tune/Sweep.h"
#include "rota/Tune/Worker.h"

#include "llvm/Support/MemoryBuffer.h"

using namespace rota;

LogicalResult rota::runTune(const Options &options) {
  // A sweep has a budget of its own.
  ChosenLimits limits = options.limits;
  limits.try_emplace(Limit::Time, INT64_MAX);
  setLimits(limits);
  if (options.cudaHome)
    setenv("CUDA_HOME", options.cudaHome->c_str(), /*overwrite=*/1);

  FailureOr<tuning::SweepFile> sweep = tuning::SweepFile::read(
      options.payload, {options.sweptPayloads, options.outputDir});
  if (failed(sweep))
    return failure();
  return tuning::runSweep(*sweep,
                          {options.includeDirs, options.threads, options.device,
                           options.isUnchecked, options.results,
                           options.cluster, limits, options.printsJson});
}

LogicalResult rota::runWork(const Options &) {
  auto task = llvm::MemoryBuffer::getSTDIN();
  if (!task)
    return reportError("cannot read the task: " + task.getError().message());
  return reportError(tuning::doTask((*task)->getBuffer(), llvm::outs()));
}
