//===- DiagnosedCall.cpp - Runs a kernel, and reports its faults ----------===//

#include "DiagnosedCall.h"

#include "rota/Check/Diagnose.h"

#include <deque>

using namespace rota;

static void explainFaults(const Tensor &tensor, const Parameter &parameter,
                          std::deque<ScopedFaultMeaning> &meanings) {
  // The slack that rounds a buffer up to pages lies before its fence.
  constexpr size_t kReach = Buffer::kFenceSize;
  auto begin = reinterpret_cast<uintptr_t>(tensor.getBytes().data());
  size_t size = tensor.getBytes().size();
  StringRef name = parameter.name;
  meanings.emplace_back(begin - kReach, kReach,
                        "out-of-bounds access before '" + name + "'");
  meanings.emplace_back(begin + size, kReach,
                        "out-of-bounds access past the end of '" + name + "'");
  meanings.emplace_back(begin, size,
                        "write to the tensor argument '" + name + "'");
}

/// Emits a report at its place in the payload, or else at `fallback`.
static void emitReport(const RotaSimReport &report, Location fallback) {
  Location location = fallback;
  if (report.sourceLine != 0)
    location = FileLineColLoc::get(fallback.getContext(), report.sourceFile,
                                   report.sourceLine, report.sourceColumn);
  StringRef text = StringRef(report.text).rtrim();
  StringRef message =
      text.split(report.isError ? "error: " : "warning: ").second;
  (report.isError ? emitError(location) : emitWarning(location))
      << (message.empty() ? text : message).str();
}

static FailureOr<std::vector<Output>> runDiagnosed(const DiagnosedCall &call,
                                                   ArrayRef<Tensor> arguments,
                                                   bool poisons) {
  const CompiledKernel &kernel = call.execution.kernel;
  const Signature &signature = kernel.getSignature();
  std::deque<ScopedFaultMeaning> meanings;
  Execution execution = call.execution;
  execution.beforeCall = [&](std::span<const Tensor> copies,
                             std::span<const Tensor> results) {
    meanings.clear();
    for (auto [copy, parameter] : llvm::zip(copies, signature.arguments))
      explainFaults(copy, parameter, meanings);
    for (auto [result, parameter] : llvm::zip(results, signature.results))
      explainFaults(result, parameter, meanings);
  };

  ScopedActivity activity =
      beginActivity(call.location, "running " + call.name);
  Result<std::vector<Output>> outputs =
      poisons ? execution.runPoisoned(arguments) : execution.run(arguments);
  if (const SimulatorControls *simulator = kernel.getSimulator())
    for (const RotaSimReport &report : simulator->getReports())
      emitReport(report, call.location);
  if (!outputs)
    return emitError(call.location)
           << call.name << " failed: " << outputs.getProblem().message;
  return std::move(*outputs);
}

FailureOr<std::vector<Output>>
DiagnosedCall::run(ArrayRef<Tensor> arguments) const {
  return runDiagnosed(*this, arguments, /*poisons=*/false);
}

FailureOr<std::vector<Output>>
DiagnosedCall::runPoisoned(ArrayRef<Tensor> arguments) const {
  return runDiagnosed(*this, arguments, /*poisons=*/true);
}
