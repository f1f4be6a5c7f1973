//===- BenchCommand.cpp - rota bench --------------------------------------===//

#include "Commands.h"
#include "Session.h"

#include "rota/Check/Diagnose.h"
#include "rota/Dialect/TargetAttr.h"
#include "rota/Runtime/Timing.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace rota;

static constexpr int64_t kJsonVersion = 1;

/// Threads that share a core can be slow by a hundred times, and so evenly that
/// the spread does not show it.
static constexpr double kMaxWaitShare = 0.1;

namespace {
struct Measurement {
  Timing timing;
  std::string cpu;
  int64_t threads = 0;
  /// Absent where the payload's operations cannot be counted.
  std::optional<int64_t> operations;
  /// The size of all arguments and results.
  int64_t bytes = 0;

  double getGigaRate(int64_t amount) const {
    return static_cast<double>(amount) / timing.median * 1e-9;
  }
  bool wasContended() const { return timing.waitShare > kMaxWaitShare; }
};
} // namespace

static FailureOr<Measurement> measure(const Program &program,
                                      MutableArrayRef<Tensor> arguments,
                                      double minSeconds) {
  Location location = program.getFunction().getLoc();
  ScopedActivity activity = beginActivity(location, "timing the kernel");
  FailureOr<Target> target = getTarget(program.getFunction());
  FailureOr<std::vector<Extents>> shapes =
      diagnose(location, program.kernel.getResultShapes(arguments));
  if (failed(target) || failed(shapes))
    return failure();
  FailureOr<Timing> timing =
      diagnose(location, timeKernel(program.kernel, arguments, minSeconds));
  if (failed(timing))
    return failure();

  Measurement measurement;
  measurement.timing = *timing;
  measurement.cpu = target->cpu;
  for (const Tensor &argument : arguments)
    measurement.bytes += argument.getBytes().size();
  for (auto [result, shape] :
       llvm::zip_equal(program.getSignature().results, *shapes))
    measurement.bytes += getByteSize(result.elementType, shape).value_or(0);
  return measurement;
}

static std::string formatSeconds(double seconds) {
  for (const char *unit : {"s", "ms", "us"}) {
    if (seconds >= 1)
      return llvm::formatv("{0:f2} {1}", seconds, unit);
    seconds *= 1000;
  }
  return llvm::formatv("{0:f1} ns", seconds);
}

static void printText(raw_ostream &os, const Measurement &measurement) {
  const Timing &timing = measurement.timing;
  os << llvm::formatv("median {0}, spread {1:p1}", formatSeconds(timing.median),
                      timing.spread);
  if (measurement.operations)
    os << llvm::formatv(", {0:f2} GFLOP/s",
                        measurement.getGigaRate(*measurement.operations));
  os << llvm::formatv(", {0:f2} GB/s\n",
                      measurement.getGigaRate(measurement.bytes));

  os << "  " << timing.samples << " samples";
  if (timing.callsPerSample > 1)
    os << " of " << timing.callsPerSample << " calls";
  os << ", from " << formatSeconds(timing.min) << " to "
     << formatSeconds(timing.max) << "; " << measurement.cpu << ", "
     << measurement.threads
     << (measurement.threads == 1 ? " thread\n" : " threads\n");
}

static void printJson(raw_ostream &os, const Program &program,
                      const Inputs &inputs, const CheckReport &report,
                      const Measurement &measurement) {
  const Timing &timing = measurement.timing;
  std::optional<double> gflops;
  if (measurement.operations)
    gflops = measurement.getGigaRate(*measurement.operations);

  llvm::json::OStream json(os);
  json.object([&] {
    json.attribute("version", kJsonVersion);
    json.attribute("function", program.getSignature().name);
    json.attribute("target", measurement.cpu);
    json.attribute("threads", measurement.threads);
    json.attribute("shapes", inputs.getShapes().vec());
    json.attribute("check_sampled", report.isSampled);
    json.attribute("median_seconds", timing.median);
    json.attribute("min_seconds", timing.min);
    json.attribute("max_seconds", timing.max);
    json.attribute("spread", timing.spread);
    json.attribute("contended", measurement.wasContended());
    json.attribute("samples", timing.samples);
    json.attribute("calls_per_sample", timing.callsPerSample);
    json.attribute("flops", measurement.operations);
    json.attribute("bytes", measurement.bytes);
    json.attribute("gflop_per_second", gflops);
    json.attribute("gb_per_second", measurement.getGigaRate(measurement.bytes));
  });
  os << '\n';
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

  FailureOr<std::vector<Tensor>> arguments = inputs->make(report->style);
  if (failed(arguments))
    return failure();
  FailureOr<Measurement> measurement =
      measure(*program, *arguments, options.minSeconds);
  if (failed(measurement))
    return failure();
  measurement->threads = session.getThreadCount();
  if (report->profile.isCountExact)
    measurement->operations = std::llround(report->profile.operations);

  if (measurement->wasContended())
    llvm::errs() << "rota: warning: the kernel had to wait for cores, so its "
                    "time is too long; stop other work, or lower --threads\n";
  if (options.printsJson) {
    printJson(llvm::outs(), *program, *inputs, *report, *measurement);
    return success();
  }
  printCheckReport(llvm::outs(), *program, *report);
  printText(llvm::outs(), *measurement);
  return success();
}
