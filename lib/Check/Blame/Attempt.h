//===- Attempt.h - Work whose failure is looked into ------------*- C++ -*-===//

#ifndef ROTA_LIB_CHECK_BLAME_ATTEMPT_H
#define ROTA_LIB_CHECK_BLAME_ATTEMPT_H

#include "rota/Support/IsolatedTask.h"

#include "mlir/IR/MLIRContext.h"

namespace rota {

/// What is to blame if the work that is under way fails.
enum class Suspect : uint8_t { Nothing, Payload, Schedule };

/// The outcome of work that ran in a fork. Its errors are held back, as the
/// cause that is found later is to be printed first.
struct Attempt {
  using Ending = IsolatedTask::Ending;

  /// Keeps `suspect` up to date as it goes.
  using Work =
      function_ref<LogicalResult(Suspect &suspect, raw_ostream &answer)>;

  /// Lets warnings and notes through until the first error.
  static Attempt make(MLIRContext *context, Work work);

  /// Lets nothing through, not even standard output.
  static Attempt makeSilently(Work work,
                              std::optional<double> maxSeconds = std::nullopt);

  bool hasSucceeded() const { return ending == Ending::Succeeded; }
  bool hasCrashed() const { return ending == Ending::Crashed; }
  bool isOutOfTime() const { return ending == Ending::OutOfTime; }

  /// Whether it ended in a fault that a step may have caused.
  bool accusesSchedule() const {
    return !hasSucceeded() && !isOutOfTime() && suspect == Suspect::Schedule;
  }

  /// Prints what was held back.
  LogicalResult report() const;

  Ending ending = Ending::Failed;
  Suspect suspect = Suspect::Nothing;
  std::string answer = {}, errors = {};
  double seconds = 0;
};

} // namespace rota

#endif // ROTA_LIB_CHECK_BLAME_ATTEMPT_H
