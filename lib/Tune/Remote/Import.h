//===- Import.h - Times from a machine with a GPU ---------------*- C++ -*-===//

#ifndef ROTA_LIB_TUNE_REMOTE_IMPORT_H
#define ROTA_LIB_TUNE_REMOTE_IMPORT_H

#include "rota/Runtime/BundleResults.h"
#include "rota/Tune/Ledger.h"

namespace rota::tuning {

llvm::Expected<BundleResults> readResults(StringRef path);

/// Gives `timed`, the ledger of the GPU, each trial of `simulated` that has
/// failed or has a result, and the final.
llvm::Error importKernel(const BundleResults::Kernel &results,
                         const Ledger &simulated, Ledger &timed);

} // namespace rota::tuning

#endif // ROTA_LIB_TUNE_REMOTE_IMPORT_H
