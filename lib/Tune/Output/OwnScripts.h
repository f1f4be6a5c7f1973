//===- OwnScripts.h - The user's part of a schedule -------------*- C++ -*-===//

#ifndef ROTA_LIB_TUNE_OUTPUT_OWNSCRIPTS_H
#define ROTA_LIB_TUNE_OUTPUT_OWNSCRIPTS_H

#include "rota/Interpreter/Schedule.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"

namespace rota::tuning {

/// A schedule whose sequences, but for the library's, are to be copied into
/// another script.
class OwnScripts {
public:
  explicit OwnScripts(const Schedule &schedule);

  /// Prints the copies as nested modules, if there are any.
  void print(raw_ostream &os) const;

  /// The sequence of that name, or with no name, the entry point.
  transform::NamedSequenceOp getSequence(StringRef name) const;

  /// Whether the entry point ignores its steps' silenceable failures.
  bool suppressesFailures() const { return isSuppressing; }

  /// What the other script calls `knob`.
  std::string getName(const Knob &knob) const;

private:
  const Schedule &schedule;
  OwningOpRef<ModuleOp> copies;
  transform::NamedSequenceOp entryPoint;
  bool isSuppressing = false;
};

} // namespace rota::tuning

#endif // ROTA_LIB_TUNE_OUTPUT_OWNSCRIPTS_H
