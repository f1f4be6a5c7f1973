//===- HostProbe.cpp - Watches an instrumented kernel on the CPU ----------===//

#include "Probe.h"
#include "Tracker.h"
#include "rota/Check/Program.h"
#include "rota/Interpreter/Compile.h"
#include "rota/Transforms/Tracking/Instrument.h"

using namespace rota;
using namespace rota::tracking;
using Contents = ShadowBuffer::Contents;

namespace {
class HostProbe : public Probe {
public:
  LogicalResult compile(Engine &engine, ModuleOp module,
                        const FunctionInterface &interface);
  Observation observe(ArrayRef<Tensor> arguments,
                      const Filling &filling) override;

private:
  static bool listen(void *probe, Site *site, const int64_t *operands) {
    Tracker *tracker = static_cast<HostProbe *>(probe)->tracker;
    return !tracker || tracker->handle(*site, operands);
  }

  std::deque<Site> sites;
  CompiledKernel kernel;
  /// Null outside a call.
  Tracker *tracker = nullptr;
};
} // namespace

LogicalResult HostProbe::compile(Engine &engine, ModuleOp module,
                                 const FunctionInterface &interface) {
  // Finish drops what is private and unused, and may not be able to lower it.
  for (auto function : module.getOps<FunctionOpInterface>())
    if (function.getName() != interface.signature.name)
      function.setPrivate();
  if (failed(runFinish(engine, module, "up_to_accesses")) ||
      failed(instrument(module, {listen, this}, sites)))
    return failure();
  FailureOr<CompiledKernel> loaded = compileAndLoad(engine, module, interface);
  if (succeeded(loaded))
    kernel = std::move(*loaded);
  return loaded;
}

static void addParameter(Tracker &tracker, const Tensor &tensor,
                         const Parameter &parameter, Contents contents,
                         Origin origin) {
  // An empty tensor may have no address of its own.
  if (parameter.kind == Parameter::Kind::Scalar || tensor.size() == 0)
    return;
  tracker.addBuffer({tensor.getBuffer().getBytes().data(),
                     static_cast<int64_t>(getByteSize(tensor.getType())),
                     llvm::to_vector<4>(tensor.getShape()), contents, origin,
                     parameter.name, /*site=*/nullptr, /*birth=*/0});
}

Observation HostProbe::observe(ArrayRef<Tensor> arguments,
                               const Filling &filling) {
  const Signature &signature = kernel.getSignature();
  Origin resultCount = signature.results.size();
  Observation observation;
  {
    Tracker current(sites, filling, resultCount + 1, observation);
    Simulation unused;
    Execution execution = {kernel, unused};
    execution.beforeCall = [&](std::span<const Tensor> copies,
                               std::span<const Tensor> results) {
      for (auto [copy, parameter] : llvm::zip(copies, signature.arguments))
        addParameter(current, copy, parameter,
                     parameter.kind == Parameter::Kind::MemRef
                         ? Contents::Variable
                         : Contents::Constant,
                     resultCount);
      for (auto [origin, result] : llvm::enumerate(results))
        addParameter(current, result, signature.results[origin],
                     Contents::Unwritten, origin);
      tracker = &current;
    };
    observation.setEnd(execution.run(arguments));
    tracker = nullptr;
  }
  return observation;
}

std::unique_ptr<Probe>
tracking::createHostProbe(Engine &engine, ModuleOp module,
                          const FunctionInterface &interface) {
  auto probe = std::make_unique<HostProbe>();
  if (failed(probe->compile(engine, module, interface)))
    return nullptr;
  return probe;
}
