//===- WholeTrial.cpp - Compares on small whole numbers, exactly ----------===//
//
// A tolerance that is wide enough for a reordered sum can hide a dropped term.
// But a float holds whole numbers exactly up to 2 / epsilon, so below that
// their sum is the same in any order, and a nonzero term cannot go missing
// unnoticed. Where sums would grow too large, the inputs shrink to 1 and -1,
// and are then thinned with zeros. An activation after such a sum sees the same
// operand under any schedule, so its results must agree closely too.
//
//===----------------------------------------------------------------------===//

#include "Trials.h"

using namespace rota;

/// Whole sums are large, so what follows them magnifies its own rounding more
/// than it does on reals. This is still far below the weight of one term.
static constexpr double kLeastEpilogueTolerance = 0x1p-14;

static InputStyle getStyle(double largest, unsigned parts) {
  InputStyle style;
  style.floats = {-largest, largest, /*step=*/1, /*skipsZero=*/true};
  style.integerBound = largest;
  style.parts = parts;
  style.draw = 1;
  return style;
}

static InputStyle getSmallerStyle(const InputStyle &style) {
  return getStyle(1, style.floats.high > 1 ? 1 : 4 * style.parts);
}

/// Whether there are sums that no result shows, and that can be made exact by
/// construction.
static bool canBoundHiddenSums(const TrialContext &context) {
  const Profile &profile = context.report.profile;
  return !profile.keepsWholeNumbers && profile.longestSum > 1 &&
         profile.sumsOnlyProducts && !context.inputs.areAnyGiven();
}

/// A sum may end small and yet pass through large values, which the results do
/// not show. So start where a random walk of products stays in the exact range,
/// and for a hidden sum, where even terms of one sign do.
static InputStyle getFirstStyle(const TrialContext &context) {
  constexpr double kDeviations = 8;
  const Profile &profile = context.report.profile;
  bool isHidden = canBoundHiddenSums(context);
  InputStyle style = getStyle(isHidden ? 1 : 3, 1);
  auto mayRound = [&] {
    double terms = profile.longestSum / style.parts;
    double reach =
        kDeviations * style.floats.high * style.floats.high * std::sqrt(terms);
    return reach * profile.epsilon > 2 ||
           (isHidden && terms * profile.sumEpsilon > 1);
  };
  while (profile.hasWholeSums && profile.longestSum > style.parts &&
         style.parts < (1U << 24) && mayRound())
    style = getSmallerStyle(style);
  return style;
}

/// The largest magnitude in `output`, or nothing if it holds a fraction or NaN.
static std::optional<double> getWholeBound(const Output &output) {
  double bound = 0;
  for (size_t i = 0, size = output.values.size(); i < size; ++i) {
    double magnitude = std::fabs(output.values.get(i));
    if (!output.hasValue(i))
      continue;
    if (magnitude != std::floor(magnitude))
      return std::nullopt;
    bound = std::max(bound, magnitude);
  }
  return bound;
}

namespace {
struct Verdict {
  std::vector<Tolerance> tolerances;
  /// The largest whole result that is too large to be exact, or 0.
  double overshoot = 0;

  bool comparesAny() const {
    return llvm::any_of(tolerances, [](const Tolerance &tolerance) {
      return tolerance.comparesValues;
    });
  }
};
} // namespace

/// Whether a whole result vouches for the sums behind it. A 16-bit float has so
/// few digits that a function of a rounded sum is often whole by chance.
static bool trustsWholeResults(const TrialContext &context) {
  const Profile &profile = context.report.profile;
  return profile.hasWholeSums &&
         (profile.keepsWholeNumbers || canBoundHiddenSums(context) ||
          profile.sumEpsilon <= 0x1p-23);
}

/// Decides which outputs of `testCase` any right schedule must reproduce.
static Verdict judge(const TrialContext &context, const TrialCase &testCase) {
  const Profile &profile = context.report.profile;
  Verdict verdict;
  for (const Output &output : testCase.expected) {
    Tolerance &tolerance = verdict.tolerances.emplace_back();
    if (!isFloat(output.values.getType())) {
      // Whole numbers often tie, and rounding would then break the tie.
      tolerance.comparesValues = profile.hasWholeSums || !profile.hasThreshold;
      continue;
    }
    if (canBoundHiddenSums(context) && !profile.hasThreshold) {
      tolerance.relative =
          std::max(context.getOperationError(), kLeastEpilogueTolerance);
      continue;
    }
    std::optional<double> bound = getWholeBound(output);
    bool isWhole = trustsWholeResults(context) && bound;
    bool isInRange =
        isWhole && (profile.epsilon == 0 || *bound * profile.epsilon <= 1);
    if (isWhole && !isInRange)
      verdict.overshoot = std::max(verdict.overshoot, *bound);
    tolerance.comparesValues = isInRange;
    tolerance.absolute = 0.25;
    if (!profile.keepsWholeNumbers)
      tolerance.relative = context.getOperationError();
  }
  return verdict;
}

static LogicalResult compare(const TrialContext &context,
                             const TrialCase &testCase,
                             const Verdict &verdict) {
  FailureOr<std::vector<Output>> actual =
      context.runKernel(testCase.arguments, Placement::AtLowerFence);
  if (failed(actual))
    return failure();
  Comparison comparison(*actual, testCase.expected,
                        context.reference.getSlabs(), verdict.tolerances);
  return context.requireMatch(comparison, "small integers");
}

/// Thinned inputs hide the terms that they zero, so the other hands are tried
/// too, as far as that is cheap.
static LogicalResult compareOtherHands(const TrialContext &context,
                                       InputStyle style) {
  constexpr double kMaxHands = 64, kBudget = 0x1p30;
  double cost = context.report.getCost();
  double hands =
      std::min({static_cast<double>(style.parts), kMaxHands, kBudget / cost});
  for (style.part = 1; style.part < hands; ++style.part) {
    FailureOr<TrialCase> testCase = context.makeCase(style);
    if (failed(testCase) ||
        failed(compare(context, *testCase, judge(context, *testCase))))
      return failure();
  }
  return success();
}

/// Whether small integers can pin down any output.
static bool isTelling(const TrialContext &context) {
  const Profile &profile = context.report.profile;
  bool hasExactIntegers =
      !profile.hasThreshold &&
      llvm::any_of(context.program.getOutputs(), [](const Parameter &output) {
        return !isFloat(output.elementType);
      });
  return !context.inputs.areAllGiven() &&
         (profile.hasWholeSums || hasExactIntegers);
}

/// Looks for accesses before the buffers, which needs no reference.
static LogicalResult runAtLowerFence(const TrialContext &context) {
  // On a GPU, every run looks on both sides.
  if (context.program.kernel.getGpu())
    return success();
  FailureOr<std::vector<Tensor>> arguments =
      context.inputs.make(context.report.style);
  if (failed(arguments))
    return failure();
  return context.runKernel(*arguments, Placement::AtLowerFence);
}

LogicalResult rota::runWholeTrial(const TrialContext &context) {
  if (!isTelling(context))
    return runAtLowerFence(context);
  InputStyle style = getFirstStyle(context);
  FailureOr<TrialCase> testCase = context.makeCase(style);
  if (failed(testCase))
    return failure();
  Verdict verdict = judge(context, *testCase);

  constexpr unsigned kMaxRetries = 8;
  for (unsigned retry = 0; retry < kMaxRetries && verdict.overshoot > 0;
       ++retry) {
    InputStyle smaller = getSmallerStyle(style);
    FailureOr<TrialCase> next = context.makeCase(smaller);
    if (failed(next))
      return failure();
    Verdict nextVerdict = judge(context, *next);
    // A constant does not shrink with the inputs. Nor, for a while, does a sum
    // that has outgrown its terms or its type, but then the sum is long.
    bool isStuck = nextVerdict.overshoot >= verdict.overshoot &&
                   context.report.profile.longestSum <= smaller.parts;
    if (isStuck)
      break;
    style = smaller;
    testCase = std::move(next);
    verdict = std::move(nextVerdict);
  }

  if (failed(compare(context, *testCase, verdict)))
    return failure();
  if (!verdict.comparesAny())
    return success();
  if (failed(compareOtherHands(context, style)))
    return failure();
  context.report.hasExactSums = true;
  return success();
}
