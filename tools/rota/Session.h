//===- Session.h - The steps that commands share ----------------*- C++ -*-===//

#ifndef ROTA_TOOLS_ROTA_SESSION_H
#define ROTA_TOOLS_ROTA_SESSION_H

#include "Options.h"
#include "rota/Support/SharedValue.h"

namespace rota {

/// Takes the payload that the options name as far as a command needs. Every
/// failure of a method has been diagnosed.
class Session {
public:
  explicit Session(const Options &options)
      : options(options), engine(options.includeDirs) {}

  Engine &getEngine() { return engine; }
  ModuleOp getModule() { return *payload.module; }
  Schedule &getSchedule() { return *schedule; }

  /// Refuses outputs that would replace the payload or the schedule.
  LogicalResult protectSources() const;

  /// Loads the payload and the schedule, and sets the target and the knobs.
  LogicalResult load();
  LogicalResult applySchedule(ArrayRef<StepInterceptor *> interceptors = {});

  /// Likewise, and keeps what it takes to blame a step later.
  FailureOr<const AppliedSchedule *> applyScheduleOnRecord();

  /// Loads and schedules the payload, then compiles the function and loads it.
  FailureOr<Program> buildProgram();

  /// Says on standard error which sizes were chosen, where the user gave none.
  FailureOr<Inputs> getInputs(const Program &program) const;

  /// How many threads the program that was built runs on.
  int64_t getThreadCount() const { return threadCount; }

private:
  /// Null for a CPU's kernel. Says on standard error what `auto` has chosen.
  FailureOr<std::shared_ptr<Gpu>> openGpu(const Signature &signature) const;

  const Options &options;
  Engine engine;
  std::optional<Breakpoints> breakpoints;
  Payload payload;
  std::optional<Schedule> schedule;
  std::optional<AppliedSchedule> applied;
  /// Each fork that runs a kernel opens the device anew.
  SharedValue<bool> hasNamedDevice;
  int64_t threadCount = 0;
};

/// Prints what a check that passed has covered.
void printCheckReport(raw_ostream &os, const Program &program,
                      const CheckReport &report);

} // namespace rota

#endif // ROTA_TOOLS_ROTA_SESSION_H
