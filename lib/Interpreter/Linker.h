//===- Linker.h - Joins a script with what it includes ----------*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_LINKER_H
#define ROTA_LIB_INTERPRETER_LINKER_H

#include "rota/Interpreter/Schedule.h"
#include "rota/Interpreter/ScriptLibrary.h"
#include "rota/Interpreter/SourceFiles.h"

namespace rota {

/// Marks each linked sequence that comes from one of Rota's own scripts.
inline constexpr llvm::StringLiteral kLibraryAttrName = "from_library";

/// Whether `op` is a `transform.sequence` or the like that stands in a module,
/// as schedules did before there were named sequences.
bool isUnnamedEntryPoint(Operation *op);

/// Copies `entryPoint` of `script`, and every sequence that it reaches there or
/// in `library`, into one verified module. `name` qualifies the script's knobs.
FailureOr<Schedule> linkSchedule(ModuleOp script, StringRef name,
                                 StringRef entryPoint,
                                 const ScriptLibrary &library,
                                 SourceFiles &files);

/// Links every sequence of `script` in this way, only for the diagnostics.
LogicalResult verifyLinks(ModuleOp script, StringRef name,
                          const ScriptLibrary &library, SourceFiles &files);

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_LINKER_H
