//===- Compile.h - From a scheduled payload to a kernel's file --*- C++ -*-===//

#ifndef ROTA_INTERPRETER_COMPILE_H
#define ROTA_INTERPRETER_COMPILE_H

#include "rota/Interpreter/Engine.h"
#include "rota/Interpreter/FunctionInterface.h"
#include "rota/Target/CHeader.h"
#include "rota/Target/EmitKind.h"

namespace rota {

/// Runs the sequence of `finish` that is called `entryPoint`. Every failure has
/// been diagnosed.
LogicalResult runFinish(Engine &engine, ModuleOp module, StringRef entryPoint);

/// Runs `finish` on `scheduled`, which it uses up, and returns the bytes of a
/// file that exports `functions` for the module's target. Every failure has
/// been diagnosed.
FailureOr<std::string> compile(Engine &engine, ModuleOp scheduled,
                               ArrayRef<FunctionInterface> functions,
                               EmitKind kind);

} // namespace rota

#endif // ROTA_INTERPRETER_COMPILE_H
