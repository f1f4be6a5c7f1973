//===- Trials.h - The two kinds of input that a check tries -----*- C++ -*-===//

#ifndef ROTA_LIB_CHECK_TRIALS_H
#define ROTA_LIB_CHECK_TRIALS_H

#include "Blame/Attempt.h"
#include "DiagnosedCall.h"
#include "Reference.h"
#include "rota/Check/Check.h"

namespace rota {

/// Some arguments, and the reference's outputs for them.
struct TrialCase {
  std::vector<Tensor> arguments;
  std::vector<Output> expected;
};

struct TrialContext {
  const Program &program;
  const Inputs &inputs;
  Reference &reference;
  Simulation &simulation;
  CheckReport &report;
  Suspect &suspect;

  Location getLoc() const { return program.getFunction().getLoc(); }

  FailureOr<TrialCase> makeCase(const InputStyle &style) const {
    suspect = Suspect::Payload;
    FailureOr<std::vector<Tensor>> arguments = inputs.make(style);
    if (failed(arguments))
      return failure();
    FailureOr<std::vector<Output>> expected =
        reference.run(*arguments, !inputs.areAllGiven());
    if (failed(expected))
      return failure();
    return TrialCase{std::move(*arguments), std::move(*expected)};
  }

  FailureOr<std::vector<Output>> runKernel(ArrayRef<Tensor> arguments,
                                           Placement placement) const {
    suspect = Suspect::Schedule;
    return DiagnosedCall{{program.kernel, simulation, placement},
                         getLoc(),
                         "the scheduled kernel"}
        .runPoisoned(arguments);
  }

  /// Emits an error for each output that differs on `inputsName`.
  LogicalResult requireMatch(const Comparison &comparison,
                             StringRef inputsName) const {
    suspect = Suspect::Schedule;
    for (const std::string &message : comparison.report(
             program.getOutputs(), "the unscheduled payload", inputsName))
      emitError(getLoc(), message);
    return success(comparison.isMatch());
  }

  /// The relative error that fused operations and approximate math functions
  /// may make. For 16-bit floats, the latter work in f32.
  double getOperationError() const {
    double epsilon = report.profile.epsilon;
    return std::max(2 * epsilon, 32 * std::min(epsilon, 0x1p-23));
  }
};

/// Drops the differences that lie within what the payload's own rounding can do
/// to its results on the trial's real inputs.
LogicalResult allowForConditioning(const TrialContext &context,
                                   const TrialCase &testCase,
                                   Comparison &comparison);

/// Random reals, or the given inputs, within what a reordered sum explains.
LogicalResult runRealTrial(const TrialContext &context);

/// Small whole numbers, whose sums are the same in any order.
LogicalResult runWholeTrial(const TrialContext &context);

} // namespace rota

#endif // ROTA_LIB_CHECK_TRIALS_H
