//===- Check.h - Does a schedule keep the payload's values? -----*- C++ -*-===//

#ifndef ROTA_CHECK_CHECK_H
#define ROTA_CHECK_CHECK_H

#include "rota/Check/Inputs.h"
#include "rota/Check/Profile.h"

namespace rota {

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
};

/// Compares the program's kernel with its unscheduled payload, and diagnoses a
/// mismatch.
FailureOr<CheckReport> check(Engine &engine, const Program &program,
                             const Inputs &inputs, Sampling sampling);

} // namespace rota

#endif // ROTA_CHECK_CHECK_H
