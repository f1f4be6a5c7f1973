//===- Measure.h - Checks and times candidates ------------------*- C++ -*-===//

#ifndef ROTA_TUNE_MEASURE_H
#define ROTA_TUNE_MEASURE_H

#include "rota/Runtime/Expectation.h"
#include "rota/Tune/Workshop.h"

namespace rota::tuning {

/// What will run kernels with this signature: a CPU's model, a GPU's name, or
/// `kSimulator`.
llvm::Expected<std::string> identifyMachine(DeviceChoice device,
                                            const Signature &signature);
inline constexpr llvm::StringLiteral kSimulator = "simulator";

/// Checks the values of a candidate that has a library, and only then times it.
/// Gives up early on one that is far slower than `best`.
llvm::Error measure(const Workshop &workshop, const Subject &subject,
                    Candidate &candidate, const CandidateLimits &limits,
                    std::optional<double> best);

/// Times the finalists in turns. The default, if it is among them, is first.
llvm::Expected<Final> holdFinal(const Workshop &workshop,
                                const Subject &subject,
                                ArrayRef<Candidate> finalists,
                                const CandidateLimits &limits);

/// Puts a trial's kernel through all of `rota check`, which is too slow for
/// every candidate, and changes its status if it fails.
llvm::Error confirm(const Workshop &workshop, const Subject &subject,
                    Trial &trial, const CandidateLimits &limits);

/// Diagnoses a subject that cannot be compiled and checked even unscheduled,
/// as when a tool is missing. No candidate is then to blame for its failure.
LogicalResult checkMeasurable(const Workshop &workshop, const Subject &subject);

/// What the subject's kernels, of which `library` is one, must compute at each
/// of its shapes.
llvm::Expected<std::vector<Expectation>> expectValues(const Workshop &workshop,
                                                      const Subject &subject,
                                                      StringRef library);

} // namespace rota::tuning

#endif // ROTA_TUNE_MEASURE_H
