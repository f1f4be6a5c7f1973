//===- StepHook.h - Runs code around each step ------------------*- C++ -*-===//

#ifndef ROTA_INTERPRETER_STEPHOOK_H
#define ROTA_INTERPRETER_STEPHOOK_H

#include "rota/Interpreter/ScheduleRun.h"

namespace rota {

/// One execution of one transform op.
struct Step {
  Operation *op;
  transform::TransformResults &results;
  transform::TransformState &state;
  ScheduleRun &run;
};

/// Whether the op declares that it writes the payload.
bool mayChangePayload(Operation *step);

/// Whether the op comes from one of Rota's own scripts.
bool isLibraryStep(Operation *step);

/// Stands around every step of a schedule, nested ones included.
class StepInterceptor {
public:
  using Proceed = function_ref<DiagnosedSilenceableFailure()>;

  virtual ~StepInterceptor() = default;

  /// Gives the step's outcome. The op runs only if this calls `proceed`, so a
  /// refused step never runs, whatever the failure mode around it. A step that
  /// is refused silenceably returns empty handles.
  virtual DiagnosedSilenceableFailure intercept(Step step, Proceed proceed) = 0;
};

/// Applies `entryPoint` to `payload`, with `interceptors` around each of its
/// steps. The first is the outermost. Each further argument of `entryPoint`
/// must be a `!transform.op<"name">`, and gets the ops of that name.
LogicalResult applyWithInterceptors(transform::TransformOpInterface entryPoint,
                                    ModuleOp payload,
                                    ArrayRef<StepInterceptor *> interceptors);

} // namespace rota

#endif // ROTA_INTERPRETER_STEPHOOK_H
