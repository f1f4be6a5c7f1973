//===- Reordering.h - What moving accesses does to the values ---*- C++ -*-===//

#ifndef ROTA_LIB_INTERPRETER_GUARDS_LOOPS_REORDERING_H
#define ROTA_LIB_INTERPRETER_GUARDS_LOOPS_REORDERING_H

#include "AccessTrace.h"
#include "rota/Transforms/Refusal.h"

namespace rota {

/// What a step does to the accesses of some ops.
struct Reordering {
  /// Accesses run in the order of their times; equal ones keep their order.
  using Time = SmallVector<int64_t>;
  function_ref<Time(const Access &)> getTime = nullptr;

  /// Which copy of its buffer an access goes to; 0 is the buffer itself. Each
  /// copy starts with the old contents, and the written ones are copied back.
  function_ref<int64_t(const Access &)> getCopy = nullptr;

  /// Whether a read that still finds some of its elements is let through.
  bool allowsStaleLanes = false;

  /// Completes "a read would see another value".
  std::string cause;
  std::string remedy;
};

/// Refuses `reordering` if a read in `trace` would see another value, or a
/// caller would find one after `last`, the last op traced.
llvm::Error checkReordering(const AccessTrace &trace, Operation *last,
                            const Reordering &reordering);

/// Calls `check` with traces of `ops` for a few sizes, until it refuses one.
/// `triesElements` also lets the contents of the arguments steer the trace.
llvm::Error
checkTraces(ArrayRef<Operation *> ops, bool triesElements,
            function_ref<llvm::Error(const AccessTrace &, Scenario &)> check);

} // namespace rota

#endif // ROTA_LIB_INTERPRETER_GUARDS_LOOPS_REORDERING_H
