//===- RealTrial.cpp - Compares on reals, allowing for rounding -----------===//
//
// The tolerance scales with the results' magnitudes. That is too tight where
// terms cancel, as they may in a result of one element, or where later ops
// magnify an error. So before a finite difference counts, the reference is run
// on inputs that are moved by about one rounding error: a result that moves
// with them is not pinned down any better by the payload itself. The same goes
// for a result that a comparison or a rounding to integers makes jump.
//
//===----------------------------------------------------------------------===//

#include "Trials.h"

#include "rota/Check/Diagnose.h"

using namespace rota;

/// The largest share of NaNs in any output.
static double getNaNShare(const Case &testCase) {
  double share = 0;
  for (const Output &output : testCase.expected) {
    const Tensor &values = output.values;
    if (!isFloat(values.getType()) || values.size() == 0)
      continue;
    double count = 0;
    for (size_t i = 0, size = values.size(); i < size; ++i)
      count += std::isnan(values.get(i)) && !output.isUnwritten(i);
    share = std::max(share, count / static_cast<double>(values.size()));
  }
  return share;
}

/// Signed reals, unless positive ones give fewer NaNs. A NaN compares little,
/// and at the edge of a root's domain, rounding decides whether there is one.
static FailureOr<Case> chooseCase(const TrialContext &context) {
  const Profile &profile = context.report.profile;
  InputStyle &style = context.report.style;
  // On a coarse grid sums are exact, so their order cannot carry one of them
  // across a threshold.
  if (profile.hasThreshold && profile.hasWholeSums && profile.sumError > 0)
    style.floats = {-1, 1, /*step=*/1.0 / 32, /*skipsZero=*/true};

  FailureOr<Case> best = context.makeCase(style);
  if (failed(best))
    return failure();
  double bestShare = getNaNShare(*best);
  for (double low : {0, 1}) {
    if (bestShare == 0 || context.inputs.areAllGiven())
      break;
    InputStyle positive = style;
    positive.floats.low = low;
    positive.floats.high = low + 1;
    FailureOr<Case> next = context.makeCase(positive);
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

static double getEpsilon(ElementType type) {
  switch (type) {
  case ElementType::BF16:
    return 0x1p-7;
  case ElementType::F16:
    return 0x1p-10;
  case ElementType::F32:
    return 0x1p-23;
  case ElementType::F64:
    return 0x1p-52;
  default:
    return 0;
  }
}

/// Moves each float by up to `distance` of its value.
static void perturb(Tensor &tensor, double distance, uint64_t seed) {
  for (size_t i = 0, size = tensor.size(); i < size; ++i) {
    auto bits = static_cast<int64_t>(getRandomBits(seed, i));
    double unit = static_cast<double>(bits) * 0x1p-63;
    tensor.set(i, tensor.get(i) * (1 + unit * distance));
  }
}

/// The reference on the trial's inputs, with their floats moved.
static FailureOr<std::vector<Output>>
runNearby(const TrialContext &context, double distance, uint64_t seed) {
  FailureOr<std::vector<Tensor>> arguments =
      context.inputs.make(context.report.style);
  if (failed(arguments))
    return failure();
  for (auto [index, argument] : llvm::enumerate(*arguments))
    if (isFloat(argument.getType()))
      perturb(argument, distance, getRandomBits(~seed, index));
  return context.reference.run(*arguments, /*areGenerated=*/true);
}

static LogicalResult allowSensitivity(const TrialContext &context,
                                      Comparison &comparison) {
  constexpr double kMargin = 8, kMaxRounding = 1.0 / 16;
  const Profile &profile = context.report.profile;
  double rounding =
      std::min(std::max(2 * profile.epsilon, profile.sumError), kMaxRounding);
  // The effect of a move is scaled to the margin afterwards, as coarse inputs
  // cannot move as little as wanted. A jump does not scale, so the move must
  // reach the threshold, on whichever side that lies.
  double distance = profile.hasThreshold ? kMargin * rounding : rounding;
  for (const Parameter &argument : context.program.getSignature().arguments)
    distance = std::max(distance, 2 * getEpsilon(argument.elementType));
  unsigned sides = profile.hasThreshold ? 2 : 1;
  unsigned runs = profile.hasThreshold ? 16 : 4;

  size_t initialCount = comparison.getDifferenceCount();
  for (unsigned run = 0; run < runs && !comparison.isMatch(); ++run) {
    FailureOr<std::vector<Output>> nearby =
        runNearby(context, run % sides ? -distance : distance, run / sides);
    if (failed(nearby))
      return failure();
    comparison.allowSensitivity(*nearby, kMargin * rounding / distance);
    // Each run takes as long as the reference, so stop once it is hopeless.
    if (comparison.getDifferenceCount() > 64 + initialCount * 7 / 8)
      break;
  }
  return success();
}

static void countElements(const TrialContext &context, const Case &testCase,
                          ArrayRef<Output> actual) {
  CheckReport &report = context.report;
  for (const Output &output : actual)
    report.elements += output.values.size();
  for (auto [slab, part] :
       llvm::zip_equal(context.reference.getSlabs(), testCase.expected)) {
    report.comparedElements += part.values.size() - part.unwritten.count();
    if (part.unwritten.any())
      emitWarning(context.getLoc())
          << "the payload leaves " << part.unwritten.count() << " elements of '"
          << context.program.getOutputs()[slab.output].name
          << "' undefined, so they are not compared";
  }
}

LogicalResult rota::runRealTrial(const TrialContext &context) {
  FailureOr<Case> testCase = chooseCase(context);
  if (failed(testCase))
    return failure();
  FailureOr<std::vector<Output>> actual =
      context.runKernel(testCase->arguments, Placement::AtUpperFence);
  if (failed(actual))
    return failure();
  countElements(context, *testCase, *actual);

  CheckReport &report = context.report;
  report.tolerance = 4 * report.profile.sumError + context.getOperationError();
  std::vector<Tolerance> tolerances(
      testCase->expected.size(),
      {.relative = report.tolerance, .mayJump = report.profile.hasThreshold});
  Comparison comparison(*actual, testCase->expected,
                        context.reference.getSlabs(), tolerances);
  if (report.tolerance > 0 && comparison.mayBeRounding() &&
      failed(allowSensitivity(context, comparison)))
    return failure();

  report.inputsName = "the given inputs";
  if (!context.inputs.areAllGiven())
    report.inputsName = report.style.floats.low < 0 ? "random inputs"
                                                    : "positive random inputs";
  comparison.report(context.getLoc(), context.program.getOutputs(),
                    report.inputsName);
  return success(comparison.isMatch());
}
