//===- Blame.h - Names the step behind a crash ------------------*- C++ -*-===//

#ifndef ROTA_CHECK_BLAME_H
#define ROTA_CHECK_BLAME_H

#include "rota/Check/Program.h"
#include "rota/Target/EmitKind.h"

namespace rota {

// These do their work in a fork, so the caller must have started no thread and
// no GPU driver. A crash is reported at the first step after which it happens.

/// Returns the bytes of a file that exports `functions`.
FailureOr<std::string> compileOrBlame(Engine &engine,
                                      const AppliedSchedule &applied,
                                      ArrayRef<FunctionInterface> functions,
                                      EmitKind kind);

/// Calls `run`, which runs the program's kernel, and then `deliver`, which
/// writes out what that has found. Only `run` is repeated to find the step.
LogicalResult runOrBlame(Engine &engine, Program &program,
                         function_ref<LogicalResult()> run,
                         function_ref<LogicalResult()> deliver);

} // namespace rota

#endif // ROTA_CHECK_BLAME_H
