//===- Blame.cpp - Names the step behind a crash --------------------------===//

#include "rota/Check/Blame.h"

#include "Inquiry.h"
#include "rota/Interpreter/Compile.h"

using namespace rota;

FailureOr<std::string>
rota::compileOrBlame(Engine &engine, const AppliedSchedule &applied,
                     ArrayRef<FunctionInterface> functions, EmitKind kind) {
  auto compileState = [&](ModuleOp state, Suspect &suspect) {
    suspect = Suspect::Schedule;
    FailureOr<std::string> code = compile(engine, state, functions, kind);
    // An error, unlike a crash, says itself what is wrong.
    suspect = Suspect::Nothing;
    return code;
  };
  Attempt attempt = Attempt::make(
      engine.getContext(), [&](Suspect &suspect, raw_ostream &answer) {
        FailureOr<std::string> code = compileState(applied.after, suspect);
        if (succeeded(code))
          answer << *code;
        return LogicalResult(code);
      });
  if (attempt.hasSucceeded())
    return std::move(attempt.answer);
  return Inquiry(applied, std::move(attempt), compileState)
      .report("the payload crashes the compiler");
}

LogicalResult rota::runOrBlame(Engine &engine, Program &program,
                               function_ref<LogicalResult()> run,
                               function_ref<LogicalResult()> deliver) {
  auto runKernel = [&](ModuleOp, Suspect &suspect) {
    if (failed(program.openDevice()))
      return failure();
    suspect = Suspect::Schedule;
    return run();
  };
  Attempt attempt =
      Attempt::make(engine.getContext(), [&](Suspect &suspect, raw_ostream &) {
        if (failed(runKernel(program.origin.after, suspect)))
          return failure();
        suspect = Suspect::Nothing;
        return deliver();
      });
  if (attempt.hasSucceeded())
    return success();
  return Inquiry::intoKernel(engine, program, std::move(attempt), runKernel)
      .report("the kernel fails");
}
