//===- Examiner.h - Compares a kernel on one set of inputs ------*- C++ -*-===//

#ifndef ROTA_LIB_CHECK_EXAMINER_H
#define ROTA_LIB_CHECK_EXAMINER_H

#include "Blame/Attempt.h"
#include "Reference.h"
#include "rota/Check/Check.h"

namespace rota {

/// Runs the trials of a check, and keeps what they compile for the next inputs.
class Examiner {
public:
  Examiner(Engine &engine, const Program &program, Sampling sampling,
           Suspect &suspect)
      : engine(engine), program(program), sampling(sampling), suspect(suspect) {
  }

  /// Diagnoses a fault, and has `suspect` say whose it may be.
  LogicalResult examine(const Variation &variation, CheckReport &report);

  /// Chooses what the reference computes, and notes it in `report`.
  FailureOr<Reference *> prepareReference(const Inputs &inputs,
                                          CheckReport &report);

private:
  FailureOr<Reference *> adopt(FailureOr<Reference> next);

  Engine &engine;
  const Program &program;
  Sampling sampling;
  Suspect &suspect;
  std::optional<Reference> reference;
  /// Whether `reference` is for one set of sizes only.
  bool isSpecialized = false;
};

} // namespace rota

#endif // ROTA_LIB_CHECK_EXAMINER_H
