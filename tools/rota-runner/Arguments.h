//===- Arguments.h - A kernel's arguments, without its payload --*- C++ -*-===//

#ifndef ROTA_TOOLS_ROTA_RUNNER_ARGUMENTS_H
#define ROTA_TOOLS_ROTA_RUNNER_ARGUMENTS_H

#include "rota/Runtime/Requests.h"
#include "rota/Runtime/Signature.h"

namespace rota::runner {

/// Reads the files, and generates the other arguments. With no payload to infer
/// sizes from, each of those that has a dynamic size needs a shape.
Result<std::vector<Tensor>> makeArguments(const Signature &signature,
                                          const InputRequest &request);

} // namespace rota::runner

#endif // ROTA_TOOLS_ROTA_RUNNER_ARGUMENTS_H
