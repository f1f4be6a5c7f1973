//===- BenchCommand.cpp - rota bench --------------------------------------===//

#include "Commands.h"
#include "Session.h"

#include "rota/Check/Blame.h"
#include "rota/Check/Diagnose.h"
#include "rota/Dialect/TargetAttr.h"
#include "rota/Runtime/Measurement.h"

using namespace rota;

static FailureOr<Measurement> measure(const Program &program,
                                      const Inputs &inputs,
                                      const CheckReport &report,
                                      double minSeconds) {
  FailureOr<std::vector<Tensor>> arguments = inputs.make(report.style);
  FailureOr<Target> target = getTarget(program.getFunction());
  if (failed(arguments) || failed(target))
    return failure();
  Location location = program.getFunction().getLoc();
  ScopedActivity activity = beginActivity(location, "timing the kernel");
  FailureOr<Measurement> measurement =
      diagnose(location, Measurement::take(program.kernel, *arguments,
                                           minSeconds, report.simulation));
  if (failed(measurement))
    return failure();

  if (!program.getSignature().gpu)
    measurement->target = target->cpu;
  if (report.profile.isCountExact)
    measurement->operations = std::llround(report.profile.operations);
  measurement->wasChecked = true;
  measurement->wasCheckSampled =
      report.isSampled || report.simulation.isSampled();
  return measurement;
}

LogicalResult rota::runBench(const Options &options) {
  Session session(options);
  FailureOr<Program> program = session.buildProgram();
  if (failed(program))
    return failure();
  FailureOr<Inputs> inputs = session.getInputs(*program);
  if (failed(inputs))
    return failure();
  FailureOr<CheckReport> report =
      check(session.getEngine(), *program, *inputs, options.sampling);
  if (failed(report))
    return failure();

  FailureOr<Measurement> measurement;
  auto time = [&] {
    measurement = measure(*program, *inputs, *report, options.minSeconds);
    return success(succeeded(measurement));
  };
  return runOrBlame(session.getEngine(), *program, time, [&] {
    measurement->threads = session.getThreadCount();
    if (StringRef warning = measurement->getWarning(); !warning.empty())
      llvm::errs() << "rota: warning: " << warning << '\n';
    if (!options.printsJson)
      printCheckReport(llvm::outs(), *program, *report);
    llvm::outs() << (options.printsJson ? measurement->formatJson()
                                        : measurement->formatText());
    return success();
  });
}
