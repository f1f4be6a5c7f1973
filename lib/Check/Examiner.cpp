//===- Examiner.cpp - Compares a kernel on one set of inputs --------------===//

#include "Examiner.h"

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

FailureOr<Reference *> Examiner::adopt(FailureOr<Reference> next) {
  reference = std::move(next);
  if (!reference)
    return failure();
  return &*reference;
}

FailureOr<Reference *> Examiner::prepareReference(const Inputs &inputs,
                                                  CheckReport &report) {
  FailureOr<std::vector<Tensor>> arguments = inputs.makePlaceholders();
  if (failed(arguments))
    return failure();
  Location location = program.getFunction().getLoc();
  ScopedActivity activity =
      beginActivity(location, "analyzing the unscheduled payload");
  OwningOpRef<ModuleOp> specialized = specialize(program, *arguments);
  auto function =
      specialized->lookupSymbol<func::FuncOp>(program.getSignature().name);
  report.profile = getProfile(function, getLargestExtent(inputs.getShapes()));

  if (ModuleOp scheduled = program.origin.after)
    allowForRounding(report.profile, scheduled);
  OwningOpRef<ModuleOp> isolated = isolate(program);
  report.hasReferenceOnGpu = program.kernel.getGpu() && needsGpu(*isolated);
  bool isSlow = report.profile.cost > kSlowCost;
  bool wantsSample = sampling == Sampling::Always ||
                     (sampling == Sampling::WhenSlow && isSlow);
  if (wantsSample && !report.hasReferenceOnGpu) {
    if (std::optional<std::vector<Slab>> slabs = sampleResults(function)) {
      report.isSampled = isSpecialized = true;
      return adopt(Reference::get(engine, program, std::move(specialized),
                                  std::move(*slabs)));
    }
    if (isSlow && report.profile.isCountExact)
      emitWarning(location, "the results cannot be sampled, so the reference "
                            "may take minutes");
  }

  if (reference && !std::exchange(isSpecialized, false))
    return &*reference;
  std::vector<Slab> slabs = getWholeSlabs(program.getOutputs().size());
  return adopt(report.hasReferenceOnGpu
                   ? Reference::getOnGpu(engine, program, std::move(isolated),
                                         std::move(slabs), sampling)
                   : Reference::get(engine, program, std::move(isolated),
                                    std::move(slabs)));
}

LogicalResult Examiner::examine(const Variation &variation,
                                CheckReport &report) {
  suspect = Suspect::Nothing;
  FailureOr<Reference *> prepared = prepareReference(variation.inputs, report);
  if (failed(prepared))
    return failure();

  report.style = variation.style;
  Simulation simulation{sampling};
  TrialContext context{program,    variation.inputs, **prepared,
                       simulation, report,           suspect};
  if (failed(runRealTrial(context)))
    return failure();
  // The whole trial chooses a style of its own.
  bool variesOnlyStyle =
      variation.style.signs || variation.style.integers != Integers::Bounded;
  if (!variesOnlyStyle && failed(runWholeTrial(context)))
    return failure();

  if (report.tolerance > kWideTolerance && !report.hasExactSums)
    emitWarning(context.getLoc(),
                "the payload's sums are so long for their type that their "
                "order can change them greatly, so the check shows little; "
                "accumulate in a wider type");
  report.wasCached = context.reference.wasCached();
  return success();
}

FailureOr<CheckReport> rota::checkValues(Engine &engine, const Program &program,
                                         const Inputs &inputs,
                                         Sampling sampling) {
  Suspect suspect = Suspect::Nothing;
  CheckReport report;
  if (failed(Examiner(engine, program, sampling, suspect)
                 .examine({Variation::Kind::Requested, inputs}, report)))
    return failure();
  return report;
}

FailureOr<Expectation> rota::getExpectation(Engine &engine,
                                            const Program &program,
                                            const Inputs &inputs) {
  constexpr size_t kMaxWholeElements = 1 << 20;
  FailureOr<CheckReport> report =
      checkValues(engine, program, inputs, Sampling::WhenSlow);
  if (failed(report))
    return failure();
  FailureOr<std::vector<Tensor>> arguments = inputs.make(report->style);
  if (failed(arguments))
    return failure();

  Suspect suspect = Suspect::Nothing;
  Examiner examiner(engine, program,
                    report->elements > kMaxWholeElements ? Sampling::Always
                                                         : Sampling::WhenSlow,
                    suspect);
  FailureOr<Reference *> reference = examiner.prepareReference(inputs, *report);
  if (failed(reference))
    return failure();
  FailureOr<std::vector<Output>> outputs =
      (*reference)->run(*arguments, /*areGenerated=*/true);
  if (failed(outputs))
    return failure();
  return Expectation{
      std::move(*arguments),
      std::move(*outputs),
      (*reference)->getSlabs(),
      {.relative = report->tolerance, .mayJump = report->profile.hasThreshold}};
}
