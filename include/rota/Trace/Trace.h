//===- Trace.h - A page of what each step did -------------------*- C++ -*-===//

#ifndef ROTA_TRACE_TRACE_H
#define ROTA_TRACE_TRACE_H

#include "rota/Interpreter/Schedule.h"
#include "rota/Interpreter/SourceFiles.h"

namespace rota {

struct TraceRequest {
  const Schedule &schedule;
  /// Holds the text of the schedule's scripts.
  const SourceFiles &files;
  /// For the page's heading.
  StringRef payloadName, targetName;
  /// Applies the schedule with one more interceptor, and diagnoses a failure.
  function_ref<LogicalResult(StepInterceptor &)> apply;
};

struct Trace {
  /// One HTML file that needs no other.
  std::string page;
  /// The schedule's. A failure has been diagnosed, and is on the page.
  LogicalResult outcome;
};

/// Applies the schedule in a process of its own, so that there is a page even
/// if a step crashes. The caller's payload stays as it is.
llvm::Expected<Trace> traceSchedule(const TraceRequest &request);

} // namespace rota

#endif // ROTA_TRACE_TRACE_H
