//===- Check.cpp - Does a schedule keep the payload's values? -------------===//

#include "rota/Check/Check.h"

#include "HostPayload.h"
#include "Specialize.h"
#include "Trials.h"
#include "rota/Check/Diagnose.h"

using namespace rota;

/// A reference that costs more takes a minute or more over all trials.
static constexpr double kSlowCost = 1e11;

/// A relative tolerance above this would pass many a wrong kernel.
static constexpr double kWideTolerance = 0.25;

static int64_t getLargestExtent(ArrayRef<Extents> shapes) {
  int64_t largest = 1;
  for (const Extents &shape : shapes)
    for (int64_t extent : shape)
      largest = std::max(largest, extent);
  return largest;
}

/// Chooses what the reference computes, and notes it in `report`.
static FailureOr<Reference> getReference(Engine &engine, const Program &program,
                                         const Inputs &inputs,
                                         ArrayRef<Tensor> arguments,
                                         Sampling sampling,
                                         CheckReport &report) {
  Location location = program.getFunction().getLoc();
  ScopedActivity activity =
      beginActivity(location, "analyzing the unscheduled payload");
  OwningOpRef<ModuleOp> specialized = specialize(program, arguments);
  auto function =
      specialized->lookupSymbol<func::FuncOp>(program.getSignature().name);
  report.profile = getProfile(function, getLargestExtent(inputs.getShapes()));

  std::vector<Slab> wholeOutputs = getWholeSlabs(program.getOutputs().size());
  OwningOpRef<ModuleOp> isolated = isolate(program);
  report.hasReferenceOnGpu = program.kernel.getGpu() && needsGpu(*isolated);
  if (report.hasReferenceOnGpu)
    return Reference::getOnGpu(engine, program, std::move(isolated),
                               std::move(wholeOutputs), sampling);

  bool isSlow = report.profile.cost > kSlowCost;
  if (sampling == Sampling::Always ||
      (sampling == Sampling::WhenSlow && isSlow)) {
    if (std::optional<std::vector<Slab>> slabs = sampleResults(function)) {
      report.isSampled = true;
      return Reference::get(engine, program, std::move(specialized),
                            std::move(*slabs));
    }
    if (isSlow && report.profile.isCountExact)
      emitWarning(location, "the results cannot be sampled, so the reference "
                            "may take minutes");
  }

  return Reference::get(engine, program, std::move(isolated),
                        std::move(wholeOutputs));
}

FailureOr<CheckReport> rota::check(Engine &engine, const Program &program,
                                   const Inputs &inputs, Sampling sampling) {
  FailureOr<std::vector<Tensor>> arguments = inputs.make();
  if (failed(arguments))
    return failure();
  CheckReport report;
  FailureOr<Reference> reference =
      getReference(engine, program, inputs, *arguments, sampling, report);
  if (failed(reference))
    return failure();
  arguments->clear();

  Simulation simulation{sampling};
  TrialContext context{program, inputs, *reference, simulation, report};
  if (failed(runRealTrial(context)) || failed(runWholeTrial(context)))
    return failure();
  if (report.tolerance > kWideTolerance && !report.hasExactSums)
    emitWarning(context.getLoc(),
                "the payload's sums are so long for their type that their "
                "order can change them greatly, so the check shows little; "
                "accumulate in a wider type");
  report.wasCached = reference->wasCached();
  return report;
}
