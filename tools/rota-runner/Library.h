//===- Library.h - Finds a kernel in a shared library -----------*- C++ -*-===//

#ifndef ROTA_TOOLS_ROTA_RUNNER_LIBRARY_H
#define ROTA_TOOLS_ROTA_RUNNER_LIBRARY_H

#include "rota/Runtime/CompiledKernel.h"

namespace rota::runner {

/// Loads the kernel that the payload called `function`, or else the only one.
Result<CompiledKernel> loadKernel(const std::string &path,
                                  const std::optional<std::string> &function);

} // namespace rota::runner

#endif // ROTA_TOOLS_ROTA_RUNNER_LIBRARY_H
