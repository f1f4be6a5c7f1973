//===- Measure.h - Timing the candidates of a sweep -------------*- C++ -*-===//

#ifndef ROTA_TOOLS_ROTA_RUNNER_MEASURE_H
#define ROTA_TOOLS_ROTA_RUNNER_MEASURE_H

#include "Options.h"

namespace rota::runner {

/// Checks and times each candidate that the output file has no result for.
Status measureBundle(const Options &options);

} // namespace rota::runner

#endif // ROTA_TOOLS_ROTA_RUNNER_MEASURE_H
