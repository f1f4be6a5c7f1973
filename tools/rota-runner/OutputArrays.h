//===- OutputArrays.h - Writes all of the outputs, or none ------*- C++ -*-===//

#ifndef ROTA_TOOLS_ROTA_RUNNER_OUTPUTARRAYS_H
#define ROTA_TOOLS_ROTA_RUNNER_OUTPUTARRAYS_H

#include "rota/Runtime/Execution.h"

namespace rota::runner {

/// Writes the first outputs to `paths` as .npy files. An error leaves existing
/// files as they were.
Status writeArrays(std::span<const std::string> paths,
                   std::span<const Output> outputs);

} // namespace rota::runner

#endif // ROTA_TOOLS_ROTA_RUNNER_OUTPUTARRAYS_H
