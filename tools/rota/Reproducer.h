//===- Reproducer.h - A crash, packed to run elsewhere ----------*- C++ -*-===//

#ifndef ROTA_TOOLS_ROTA_REPRODUCER_H
#define ROTA_TOOLS_ROTA_REPRODUCER_H

#include "Commands.h"

#include "rota/Support/ChildProcess.h"

namespace rota {

/// Writes the user's files, and a script that runs the command on them, to an
/// archive in the temporary directory. Says so on standard error.
void writeReproducer(const Command &command, const Options &options,
                     const InputFiles &inputs);

} // namespace rota

#endif // ROTA_TOOLS_ROTA_REPRODUCER_H
