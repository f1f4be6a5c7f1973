//===- ScheduleLine.h - A step, as users name it ----------------*- C++ -*-===//

#ifndef ROTA_TRACE_SCHEDULELINE_H
#define ROTA_TRACE_SCHEDULELINE_H

#include "rota/Interpreter/Schedule.h"

namespace rota {

struct ScheduleLine {
  /// Reads `[FILE:]LINE`.
  static std::optional<ScheduleLine> parse(StringRef text);

  /// The step that begins on this line; of several, the last that no other of
  /// them holds. `request` completes the words "cannot", as "stop after" does.
  /// Diagnoses a failure.
  FailureOr<Operation *> findStep(const Schedule &schedule,
                                  StringRef request) const;

  /// A path, or the end of one, with or without `.mlir`. Empty for the file of
  /// the entry point.
  std::string file;
  unsigned line = 0;
};

} // namespace rota

#endif // ROTA_TRACE_SCHEDULELINE_H
