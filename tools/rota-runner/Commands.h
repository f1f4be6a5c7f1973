//===- Commands.h - The commands of rota-runner -----------------*- C++ -*-===//

#ifndef ROTA_TOOLS_ROTA_RUNNER_COMMANDS_H
#define ROTA_TOOLS_ROTA_RUNNER_COMMANDS_H

#include "Options.h"

namespace rota::runner {

Status runCommand(const Options &options);

} // namespace rota::runner

#endif // ROTA_TOOLS_ROTA_RUNNER_COMMANDS_H
