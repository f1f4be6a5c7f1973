//===- Export.h - A sweep's trials as JSON and as CSV -----------*- C++ -*-===//

#ifndef ROTA_LIB_TUNE_OUTPUT_EXPORT_H
#define ROTA_LIB_TUNE_OUTPUT_EXPORT_H

#include "../Outcome.h"

namespace rota::tuning {

/// docs/tuning.md describes both formats.
llvm::Expected<std::string> exportJson(const SweepFile &sweep,
                                       ArrayRef<KernelOutcome> outcomes);
llvm::Expected<std::string> exportCsv(ArrayRef<KernelOutcome> outcomes);

} // namespace rota::tuning

#endif // ROTA_LIB_TUNE_OUTPUT_EXPORT_H
