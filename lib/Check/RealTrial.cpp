//===- RealTrial.cpp - Compares on reals, allowing for rounding -----------===//

#include "Trials.h"

#include "rota/Check/Diagnose.h"

using namespace rota;

/// The largest share, in any output, of the floats that `isCounted` picks.
static double getShare(const TrialCase &testCase, bool (*isCounted)(double)) {
  double share = 0;
  for (const Output &output : testCase.expected) {
    const Tensor &values = output.values;
    if (!isFloat(values.getType()) || values.size() == 0)
      continue;
    double count = 0;
    for (size_t i = 0, size = values.size(); i < size; ++i)
      count += isCounted(values.get(i)) && output.hasValue(i);
    share = std::max(share, count / static_cast<double>(values.size()));
  }
  return share;
}

static double getNaNShare(const TrialCase &testCase) {
  return getShare(testCase, [](double value) { return std::isnan(value); });
}

/// Signed reals, unless positive ones give fewer NaNs. A NaN compares little,
/// and at the edge of a root's domain, rounding decides whether there is one.
static FailureOr<TrialCase> chooseCase(const TrialContext &context) {
  const Profile &profile = context.report.profile;
  InputStyle &style = context.report.style;
  // On a coarse grid sums are exact, so their order cannot carry one of them
  // across a threshold.
  if (profile.hasThreshold && profile.hasWholeSums && profile.sumError > 0)
    style.floats = {-1, 1, /*step=*/1.0 / 32, /*skipsZero=*/true};

  FailureOr<TrialCase> best = context.makeCase(style);
  if (failed(best))
    return failure();
  // Terms of one sign may overflow a sum, in one order and not in another.
  if (style.signs &&
      getShare(*best, [](double value) { return !std::isfinite(value); }) > 0)
    return emitError(context.getLoc(),
                     "the payload needs inputs of both signs");

  double bestShare = getNaNShare(*best);
  for (double low : {0, 1}) {
    if (bestShare == 0 || context.inputs.areAllGiven())
      break;
    InputStyle positive = style;
    positive.floats.low = low;
    positive.floats.high = low + 1;
    FailureOr<TrialCase> next = context.makeCase(positive);
    if (failed(next))
      return failure();
    if (double share = getNaNShare(*next); share < bestShare) {
      style = positive;
      best = std::move(next);
      bestShare = share;
    }
  }
  if (bestShare > 0.75)
    emitWarning(context.getLoc(),
                "the payload's results are mostly NaN on these inputs, so the "
                "check shows little; give it others with -i");
  return best;
}

static void countElements(const TrialContext &context,
                          const TrialCase &testCase, ArrayRef<Output> actual) {
  CheckReport &report = context.report;
  for (const Output &output : actual)
    report.elements += output.values.size();
  for (auto [slab, part] :
       llvm::zip_equal(context.reference.getSlabs(), testCase.expected))
    if (!part.unwritten.empty())
      emitWarning(context.getLoc())
          << "the payload leaves " << llvm::count(part.unwritten, true)
          << " elements of '" << context.program.getOutputs()[slab.output].name
          << "' undefined, so they are not compared";
}

static StringRef describeStyle(const InputStyle &style) {
  if (style.integers != Integers::Bounded)
    return style.integers == Integers::FullRange
               ? "full-range integers"
               : "integers whose bits are nearly all alike";
  if (style.signs)
    return "random inputs with one sign for each argument";
  return style.floats.low < 0 ? "random inputs" : "positive random inputs";
}

LogicalResult rota::runRealTrial(const TrialContext &context) {
  FailureOr<TrialCase> testCase = chooseCase(context);
  if (failed(testCase))
    return failure();
  FailureOr<std::vector<Output>> actual =
      context.runKernel(testCase->arguments, Placement::AtUpperFence);
  if (failed(actual))
    return failure();
  countElements(context, *testCase, *actual);

  CheckReport &report = context.report;
  report.simulation = context.simulation;
  report.isSampled |= context.reference.hasSkippedBlocks();
  report.tolerance = 4 * report.profile.sumError + context.getOperationError();
  std::vector<Tolerance> tolerances(
      testCase->expected.size(),
      {.relative = report.tolerance, .mayJump = report.profile.hasThreshold});
  Comparison comparison(*actual, testCase->expected,
                        context.reference.getSlabs(), tolerances);
  report.comparedElements = comparison.countCompared();
  if (report.comparedElements == 0 && report.isSampled &&
      report.simulation.isSampled()) {
    context.suspect = Suspect::Nothing;
    return emitError(context.getLoc(),
                     "the sampled blocks wrote nothing that the sampled "
                     "reference computes; use --sample=never");
  }
  if (report.tolerance > 0 && comparison.mayBeRounding() &&
      failed(allowForConditioning(context, *testCase, comparison)))
    return failure();

  report.inputsName = context.inputs.areAllGiven()
                          ? "the given inputs"
                          : describeStyle(report.style);
  return context.requireMatch(comparison, report.inputsName);
}
