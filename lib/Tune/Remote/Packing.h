//===- Packing.h - Candidates for a machine with a GPU ----------*- C++ -*-===//

#ifndef ROTA_LIB_TUNE_REMOTE_PACKING_H
#define ROTA_LIB_TUNE_REMOTE_PACKING_H

#include "../Outcome.h"
#include "../Study.h"
#include "rota/Runtime/Bundle.h"

namespace rota::tuning {

/// What a bundle and its results call a kernel, and a candidate.
std::string getBundleId(const StudyKey &key);
std::string getBundleId(const Trial &trial);

/// Builds again each distinct candidate that the simulator has found right.
llvm::Expected<Bundle::Kernel> packKernel(const Workshop &workshop,
                                          const Study &study,
                                          const KernelOutcome &simulated);

} // namespace rota::tuning

#endif // ROTA_LIB_TUNE_REMOTE_PACKING_H
