//===- TrackedKernel.h - Does a kernel use memory rightly? ------*- C++ -*-===//

#ifndef ROTA_CHECK_TRACKEDKERNEL_H
#define ROTA_CHECK_TRACKEDKERNEL_H

#include "rota/Interpreter/Engine.h"
#include "rota/Interpreter/FunctionInterface.h"
#include "rota/Runtime/Tensor.h"

namespace rota {

/// Finds races, out-of-bounds accesses, and reads of memory that nothing wrote.
///
/// For a CPU, it runs an instrumented copy of the kernel on one thread. For a
/// GPU, it runs the kernel in the simulator, whatever device the machine has,
/// so the process must not have loaded NVIDIA's driver. A faulty kernel may
/// still crash the process.
class TrackedKernel {
public:
  /// `scheduled` may be any state that `finish` accepts. It is compiled only
  /// when a run needs it. An output that `unscheduled`, if given, also computes
  /// from what its results held before the call is not held against the kernel.
  /// That module and `interface` must outlive this object.
  static FailureOr<TrackedKernel> get(Engine &engine,
                                      OwningOpRef<ModuleOp> scheduled,
                                      const FunctionInterface &interface,
                                      ModuleOp unscheduled = nullptr);

  /// Reports the first fault as an error that starts with `race:`,
  /// `out-of-bounds` or `uninitialized`. Other errors mean that the kernel did
  /// not compile, or failed as it would untracked. A clean verdict is kept on
  /// disk, so the same run in a later process compiles and runs nothing.
  LogicalResult run(ArrayRef<Tensor> arguments);

  ~TrackedKernel();
  TrackedKernel(TrackedKernel &&) noexcept;
  TrackedKernel &operator=(TrackedKernel &&) noexcept;

private:
  struct State;
  explicit TrackedKernel(std::unique_ptr<State> state);

  std::unique_ptr<State> state;
};

} // namespace rota

#endif // ROTA_CHECK_TRACKEDKERNEL_H
