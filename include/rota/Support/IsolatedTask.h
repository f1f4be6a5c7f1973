//===- IsolatedTask.h - Work that may crash or hang -------------*- C++ -*-===//

#ifndef ROTA_SUPPORT_ISOLATEDTASK_H
#define ROTA_SUPPORT_ISOLATEDTASK_H

#include "rota/Support/LLVM.h"

#include "llvm/Support/Error.h"

#include <memory>
#include <optional>
#include <string>

namespace rota {

/// Work that runs in a fork of this process, so that the caller outlives its
/// crash, and is not changed by it. The caller must have started no thread and
/// no GPU driver, as a fork inherits neither.
class IsolatedTask {
public:
  struct Options {
    /// Keeps standard error in `Outcome::diagnostics`, and off the terminal.
    bool capturesDiagnostics = false;
    std::optional<double> maxSeconds = std::nullopt;
    /// If the command passes its limit on time or memory, only the task is
    /// stopped, and the caller gets a few seconds to report that.
    bool endsAloneAtLimits = false;
  };

  enum class Ending : uint8_t {
    Succeeded,
    Failed,
    Crashed,
    OutOfTime,
    OutOfMemory
  };

  struct Outcome {
    Ending ending;
    /// What the work wrote to its stream and flushed, even if it then died.
    std::string answer;
    std::string diagnostics;
    /// If it died, an error at its innermost `ScopedActivity`, not yet printed.
    std::string obituary;
  };

  using Work = function_ref<LogicalResult(raw_ostream &answer)>;

  /// Starts `work`, which runs beside the caller.
  static llvm::Expected<IsolatedTask> start(Work work, const Options &options);

  /// For the work to call: does from now on what `capturesDiagnostics` does.
  static void captureDiagnostics();

  /// Waits for the end of the work. Call it once.
  Outcome wait();

  /// The position of a task whose work has ended, and which is yet to be waited
  /// for. The process must have no other children.
  static size_t waitForAny(ArrayRef<IsolatedTask> tasks);

  /// Kills the work, if it has not been waited for.
  ~IsolatedTask();
  IsolatedTask(IsolatedTask &&) noexcept;
  IsolatedTask &operator=(IsolatedTask &&) noexcept;

private:
  struct Process;
  explicit IsolatedTask(std::unique_ptr<Process> process);

  std::unique_ptr<Process> process;
};

} // namespace rota

#endif // ROTA_SUPPORT_ISOLATEDTASK_H
