//===- Inquiry.h - Looks for the step behind a fault ------------*- C++ -*-===//

#ifndef ROTA_LIB_CHECK_BLAME_INQUIRY_H
#define ROTA_LIB_CHECK_BLAME_INQUIRY_H

#include "Attempt.h"
#include "rota/Check/Program.h"
#include "rota/Support/Bisection.h"

namespace rota {

/// Bisects over the states that a schedule has taken a payload through.
class Inquiry {
public:
  /// Looks for the fault in one state, which it may use up. Runs in a fork.
  using Test = function_ref<LogicalResult(ModuleOp state, Suspect &suspect)>;

  /// Searches for the first state in which `test` accuses the schedule, as
  /// `failure` has done in the last.
  Inquiry(const AppliedSchedule &applied, Attempt failure, Test test);

  /// Likewise, with the program's kernel replaced by that of each state.
  /// `test` has to open its device.
  static Inquiry intoKernel(Engine &engine, Program &program, Attempt failure,
                            Test test);

  /// Whether the fault is there before any step.
  bool blamesPayload() const {
    return isConfirmed && bisection.getFirstWrong() == 0;
  }

  /// Prints an error at the guilty step, if one was found, and then the fault.
  /// `effect` completes "the first step after which".
  LogicalResult report(StringRef effect) const;

private:
  Bisection::Finding examine(size_t state, Test test, double maxSeconds);
  void accuse(StringRef effect) const;

  const AppliedSchedule &applied;
  /// The history's entries that changed the payload for good. State `n` is what
  /// the first `n` of them leave.
  std::vector<size_t> rewrites;
  Bisection bisection;
  /// How the first state that is known to be wrong has failed.
  Attempt evidence;
  /// Whether `evidence` comes from `test`, which shows that it sees the fault.
  bool isConfirmed = false;
  unsigned timeouts = 0;
};

} // namespace rota

#endif // ROTA_LIB_CHECK_BLAME_INQUIRY_H
