//===- Schedule.h - A linked script that is ready to run --------*- C++ -*-===//

#ifndef ROTA_INTERPRETER_SCHEDULE_H
#define ROTA_INTERPRETER_SCHEDULE_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

#include <string>
#include <vector>

namespace rota {

class Schedule {
public:
  static constexpr llvm::StringLiteral kMain = "__transform_main";

  /// Selects a knob's value, as `-D NAME=VALUE` does. Diagnoses an unknown or
  /// ambiguous name, and a value outside the knob's options.
  LogicalResult selectKnob(StringRef name, StringRef value);

  /// Runs the schedule. Every failure has been diagnosed.
  LogicalResult apply(ModuleOp payload) const;

  /// The entry point and every sequence that it reaches, in one module.
  ModuleOp getModule() const;
};

} // namespace rota

#endif // ROTA_INTERPRETER_SCHEDULE_H
