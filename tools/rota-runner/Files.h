//===- Files.h - Reading files, and replacing them whole --------*- C++ -*-===//

#ifndef ROTA_TOOLS_ROTA_RUNNER_FILES_H
#define ROTA_TOOLS_ROTA_RUNNER_FILES_H

#include "rota/Runtime/Execution.h"

namespace rota::runner {

/// A problem does not name the file.
Result<std::string> readFile(const std::string &path);

/// Replaces the file only once all of `text` is written.
Status writeFile(const std::string &path, std::string_view text);

/// Likewise for the .npy files of the first outputs. `-` is standard output.
Status writeArrays(std::span<const std::string> paths,
                   std::span<const Output> outputs);

} // namespace rota::runner

#endif // ROTA_TOOLS_ROTA_RUNNER_FILES_H
