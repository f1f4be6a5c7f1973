//===- Commands.h - The commands of rota-runner -----------------*- C++ -*-===//

#ifndef ROTA_TOOLS_ROTA_RUNNER_COMMANDS_H
#define ROTA_TOOLS_ROTA_RUNNER_COMMANDS_H

#include "Options.h"

namespace rota::runner {

/// Carries out `run`, `check` or `bench`.
Status runKernelCommand(const Options &options);

} // namespace rota::runner

#endif // ROTA_TOOLS_ROTA_RUNNER_COMMANDS_H
