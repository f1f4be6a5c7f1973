//===- Expectation.cpp - What a call must compute -------------------------===//

#include "rota/Runtime/Expectation.h"

#include "rota/Runtime/Text.h"

using namespace rota;

Status Expectation::check(const CompiledKernel &kernel) const {
  Simulation whole;
  Result<std::vector<Output>> actual =
      Execution{kernel, whole}.runPoisoned(arguments);
  ROTA_TRY(actual);
  std::vector<Tolerance> tolerances(slabs.size(), tolerance);
  Comparison comparison(*actual, outputs, slabs, tolerances);
  if (comparison.isMatch())
    return {};
  return Problem{
      join(comparison.report(getOutputs(kernel.getSignature()),
                             "the unscheduled payload", "random inputs"),
           "\n")};
}
