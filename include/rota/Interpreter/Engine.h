//===- Engine.h - Loads payloads and schedules ------------------*- C++ -*-===//

#ifndef ROTA_INTERPRETER_ENGINE_H
#define ROTA_INTERPRETER_ENGINE_H

#include "rota/Interpreter/Schedule.h"
#include "rota/Interpreter/ScriptLibrary.h"
#include "rota/Interpreter/SourceFiles.h"

namespace rota {

struct Payload {
  /// What to compute, with no transform op left in it.
  OwningOpRef<ModuleOp> module;
  /// The schedule that the file held, or null.
  OwningOpRef<ModuleOp> embeddedSchedule;
  /// The path as the user gave it, or `<stdin>`.
  std::string path;
};

/// Owns the MLIR context, and prints its diagnostics to standard error. Every
/// failure of a method has been diagnosed.
class Engine {
public:
  /// `includeDirs` are searched for scripts ahead of Rota's own library.
  explicit Engine(ArrayRef<std::string> includeDirs = {})
      : Engine(ScriptLibrary(includeDirs)) {}
  explicit Engine(ScriptLibrary library);

  /// Every op, with the few rules of stock MLIR that Rota relaxes.
  static DialectRegistry createRegistry();

  MLIRContext *getContext() { return &context; }
  const ScriptLibrary &getLibrary() const { return library; }
  const SourceFiles &getFiles() const { return files; }

  /// Reads MLIR text or bytecode; `-` is standard input.
  FailureOr<Payload> loadPayload(StringRef path);

  /// Loads a file or a library script, with all that it includes.
  FailureOr<Schedule> loadSchedule(StringRef nameOrPath,
                                   StringRef entryPoint = Schedule::kMain);

  /// Loads the schedule embedded in `payload`, else `auto`.
  FailureOr<Schedule>
  loadDefaultSchedule(const Payload &payload,
                      StringRef entryPoint = Schedule::kMain);

  /// Diagnoses what would keep any sequence in `file` from loading. This takes
  /// the sequences out of `file`.
  LogicalResult verifyScript(ModuleOp file, StringRef path);

private:
  FailureOr<Schedule> link(ModuleOp script, StringRef path,
                           StringRef entryPoint);

  MLIRContext context;
  SourceFiles files;
  ScriptLibrary library;
};

/// Sets the module's target attribute from `-t` and `--threads`. With no
/// `name`, a target that the module states stays, and the default is `host`.
LogicalResult selectTarget(ModuleOp module, std::optional<StringRef> name,
                           std::optional<int64_t> cores);

} // namespace rota

#endif // ROTA_INTERPRETER_ENGINE_H
