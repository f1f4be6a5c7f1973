//===- ScheduleRun.h - A schedule while it runs -----------------*- C++ -*-===//

#ifndef ROTA_INTERPRETER_SCHEDULERUN_H
#define ROTA_INTERPRETER_SCHEDULERUN_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/IRMapping.h"

namespace rota {

/// One application of a schedule, as far as it has come.
class ScheduleRun {
public:
  explicit ScheduleRun(ModuleOp payload) : payload(payload) {}

  /// The steps that have begun and not ended, the outermost first.
  ArrayRef<Operation *> getRunningSteps() const { return runningSteps; }

  /// Copies the payload as the running step sees it. `transform.alternatives`
  /// works on detached drafts of its scope, which here take the scope's place.
  /// `mapping` leads from the ops and values that handles hold to their copies.
  OwningOpRef<ModuleOp> copyPayload(IRMapping &mapping) const;
  OwningOpRef<ModuleOp> copyPayload() const;

  /// Shows `inspect` the same without a copy, by lending each draft's contents
  /// to the op that it stands in for. `inspect` must change nothing.
  void inspectPayload(function_ref<void(ModuleOp)> inspect) const;

  /// The op in the payload that `op` is a draft of, or else `op`.
  Operation *getOriginal(Operation *op) const;

  /// Ends the schedule without an error, and keeps the payload as it is now.
  /// The result must become the running step's outcome.
  DiagnosedSilenceableFailure stop();
  bool isStopped() const { return static_cast<bool>(stoppedPayload); }

private:
  friend class StepHook;

  /// The scope of a running `transform.alternatives`.
  struct Drafts {
    SmallVector<Operation *> originals, drafts;
  };

  void beginStep(Operation *op, const transform::TransformState &state);
  void endStep() { runningSteps.pop_back(); }
  /// Calls `apply`, which runs the op itself.
  DiagnosedSilenceableFailure
  applyStep(Operation *op, const transform::TransformState &state,
            function_ref<DiagnosedSilenceableFailure()> apply);
  /// Makes the payload what it was when the run was stopped.
  void restoreStoppedPayload();

  ModuleOp payload;
  SmallVector<Operation *> runningSteps;
  SmallVector<Drafts> alternatives;
  OwningOpRef<ModuleOp> stoppedPayload;
};

} // namespace rota

#endif // ROTA_INTERPRETER_SCHEDULERUN_H
