//===- SweepPaths.h - Finds the files that a sweep names --------*- C++ -*-===//

#ifndef ROTA_LIB_TUNE_FILE_SWEEPPATHS_H
#define ROTA_LIB_TUNE_FILE_SWEEPPATHS_H

#include "rota/Tune/SweepFile.h"

namespace rota::tuning {

/// Makes the sweep's paths relative to the working directory, and expands its
/// globs. Diagnoses a missing payload, and an output that would replace an
/// input or another output.
LogicalResult resolvePaths(SweepFile &sweep,
                           const SweepFile::Overrides &overrides);

} // namespace rota::tuning

#endif // ROTA_LIB_TUNE_FILE_SWEEPPATHS_H
