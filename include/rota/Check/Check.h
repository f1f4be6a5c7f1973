//===- Check.h - Does a schedule keep the payload's values? -----*- C++ -*-===//

#ifndef ROTA_CHECK_CHECK_H
#define ROTA_CHECK_CHECK_H

#include "rota/Check/Profile.h"
#include "rota/Check/Variation.h"
#include "rota/Runtime/Expectation.h"

namespace rota {

/// What a check has covered. All but the counts are about the requested inputs.
struct CheckReport {
  Profile profile;
  /// The elements of all outputs, and how many of them were compared.
  size_t elements = 0, comparedElements = 0;
  /// Whether the reference computed only a sample of the results.
  bool isSampled = false;
  /// Whether the payload needs a GPU, so that the reference ran on one too.
  bool hasReferenceOnGpu = false;
  /// What the simulator did on reals, if the kernel ran there.
  Simulation simulation;
  bool wasCached = false;
  /// The relative tolerance on reals; zero where they had to match exactly.
  double tolerance = 0;
  /// Whether small integers showed that no sum lacks a term.
  bool hasExactSums = false;
  /// Inputs on which the payload has ordinary results.
  InputStyle style;
  /// Those inputs, in words.
  StringRef inputsName;
  /// Whether the tracker has run, and found no wrong access.
  bool hasCleanAccesses = false;
  /// How many variations of each kind have passed.
  std::array<unsigned, Variation::kNumKinds> variationCounts = {};

  /// The time of one trial, in units of one f32 addition.
  double getCost() const;
};

/// Compares the program's kernel with its unscheduled payload, and diagnoses a
/// fault at the first step after which it shows. The kernels run in forks, so
/// the caller must have started no thread and no GPU driver.
FailureOr<CheckReport> check(Engine &engine, Program &program,
                             const Inputs &inputs, Sampling sampling);

/// The part of `check` that costs little: the values on just these inputs, with
/// no step named. It runs in this process, on a device that is open.
FailureOr<CheckReport> checkValues(Engine &engine, const Program &program,
                                   const Inputs &inputs, Sampling sampling);

/// Lets another machine repeat the trial on reals, for any kernel of the
/// payload. Large outputs are sampled. It runs in this process too.
FailureOr<Expectation> getExpectation(Engine &engine, const Program &program,
                                      const Inputs &inputs);

} // namespace rota

#endif // ROTA_CHECK_CHECK_H
