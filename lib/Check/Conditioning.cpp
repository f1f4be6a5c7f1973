//===- Conditioning.cpp - How far rounding can move a result --------------===//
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

using namespace rota;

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
  context.suspect = Suspect::Payload;
  FailureOr<std::vector<Tensor>> arguments =
      context.inputs.make(context.report.style);
  if (failed(arguments))
    return failure();
  for (auto [index, argument] : llvm::enumerate(*arguments))
    if (isFloat(argument.getType()))
      perturb(argument, distance, getRandomBits(~seed, index));
  return context.reference.run(*arguments, /*areGenerated=*/true);
}

/// Each excuse takes as long as the reference, so one that explains few of many
/// differences is not tried again.
static bool isHopeless(const Comparison &comparison, size_t countBefore) {
  return comparison.getDifferenceCount() > 64 + countBefore * 7 / 8;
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
    if (isHopeless(comparison, initialCount))
      break;
  }
  return success();
}

/// An unstable formula, such as a variance from two large sums, has rounding
/// noise that a tiny move leaves in place. A large move each way draws it anew,
/// and the second difference f(+) - 2 f(0) + f(-) cancels all else.
static LogicalResult allowNoise(const TrialContext &context,
                                const TrialCase &testCase,
                                Comparison &comparison) {
  constexpr unsigned kDraws = 2;
  constexpr double kMargin = 4;
  // A large move crosses many thresholds, whose steps would pass for noise.
  if (context.report.profile.hasThreshold)
    return success();
  double distance = std::sqrt(context.report.profile.epsilon);
  for (unsigned draw = 0; draw < kDraws && !comparison.isMatch(); ++draw) {
    FailureOr<std::vector<Output>> noisy = runNearby(context, distance, draw);
    if (failed(noisy))
      return failure();
    FailureOr<std::vector<Output>> opposite =
        runNearby(context, -distance, draw);
    if (failed(opposite))
      return failure();
    for (auto [up, down, middle] :
         llvm::zip_equal(*noisy, *opposite, testCase.expected)) {
      size_t size = std::min(
          {up.values.size(), down.values.size(), middle.values.size()});
      for (size_t i = 0; i < size; ++i)
        up.values.set(i, up.values.get(i) + down.values.get(i) -
                             middle.values.get(i));
    }
    size_t countBefore = comparison.getDifferenceCount();
    comparison.allowSensitivity(*noisy, kMargin);
    if (isHopeless(comparison, countBefore))
      break;
  }
  return success();
}

LogicalResult rota::allowForConditioning(const TrialContext &context,
                                         const TrialCase &testCase,
                                         Comparison &comparison) {
  if (failed(allowSensitivity(context, comparison)))
    return failure();
  return allowNoise(context, testCase, comparison);
}
