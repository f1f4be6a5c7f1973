//===- SweepFiles.h - Writes what a sweep has found -------------*- C++ -*-===//

#ifndef ROTA_LIB_TUNE_OUTPUT_SWEEPFILES_H
#define ROTA_LIB_TUNE_OUTPUT_SWEEPFILES_H

#include "../Outcome.h"
#include "rota/Runtime/Bundle.h"
#include "rota/Tune/Workshop.h"

namespace rota::tuning {

/// Makes the folders of the sweep's files, and diagnoses one that cannot be
/// written, so that this does not come to light after hours.
LogicalResult prepareFolders(const SweepFile &sweep);

/// Writes the report and the exports; the tuned schedule, if any kernel has a
/// winner; and the bundle, unless it is empty. All are replaced, or none is.
/// Then lists them on standard output.
llvm::Error writeSweepFiles(const Workshop &workshop, const SweepFile &sweep,
                            ArrayRef<KernelOutcome> outcomes,
                            const Bundle &bundle, bool listsAsJson);

} // namespace rota::tuning

#endif // ROTA_LIB_TUNE_OUTPUT_SWEEPFILES_H
