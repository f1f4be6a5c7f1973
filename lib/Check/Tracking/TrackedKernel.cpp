//===- TrackedKernel.cpp - Does a kernel use memory rightly? --------------===//

#include "rota/Check/TrackedKernel.h"

#include "../ReferenceCache.h"
#include "Probe.h"
#include "UnwrittenReads.h"
#include "rota/Check/Diagnose.h"
#include "rota/Target/CodeGen.h"

using namespace rota;
using namespace rota::tracking;

/// A matmul of this many elements runs in about the time that it takes to
/// optimize.
static constexpr size_t kFewElements = 1 << 19;

namespace {
/// A module that is compiled when it first has to run.
class LazyProbe {
public:
  explicit LazyProbe(OwningOpRef<ModuleOp> module)
      : module(std::move(module)) {}

  /// Null after an error.
  Probe *get(Engine &engine, const FunctionInterface &interface,
             ArrayRef<Tensor> arguments) {
    OwningOpRef<ModuleOp> source = std::move(module);
    if (!source)
      return probe.get();
    size_t elements = 0;
    for (const Tensor &argument : arguments)
      elements += argument.size();
    if (interface.signature.gpu || elements <= kFewElements)
      (*source)->setAttr(kShortLivedAttribute,
                         UnitAttr::get(engine.getContext()));
    probe = interface.signature.gpu
                ? createSimulatorProbe(engine, *source, interface)
                : createHostProbe(engine, *source, interface);
    return probe.get();
  }

private:
  OwningOpRef<ModuleOp> module;
  std::unique_ptr<Probe> probe;
};
} // namespace

struct TrackedKernel::State {
  LogicalResult judge(ArrayRef<Tensor> arguments);
  std::optional<Diagnostic> findHarmfulRead(ArrayRef<Tensor> arguments,
                                            Probe &probe, Observation &usual);

  Engine &engine;
  const FunctionInterface &interface;
  Location location;
  ReferenceCache cache;
  LazyProbe scheduled;
  ModuleOp unscheduled;
  std::optional<LazyProbe> payload = std::nullopt;
};

std::optional<Diagnostic>
TrackedKernel::State::findHarmfulRead(ArrayRef<Tensor> arguments, Probe &probe,
                                      Observation &usual) {
  ScopedActivity activity = beginActivity(
      location, "trying other values in memory that is read before it is "
                "written");
  const Signature &signature = interface.signature;
  UnwrittenReads reads = {probe, signature, arguments, usual};
  if (!reads.isAnyHarmful())
    return std::nullopt;

  llvm::BitVector excused(getOutputs(signature).size());
  if (unscheduled && !payload)
    payload.emplace(unscheduled.clone());
  if (Probe *plain =
          payload ? payload->get(engine, interface, arguments) : nullptr) {
    Observation first = plain->observe(arguments, {});
    excused = UnwrittenReads{*plain, signature, arguments, first}
                  .findUndefinedOutputs();
  }
  return reads.takeHarmful(excused);
}

LogicalResult TrackedKernel::State::judge(ArrayRef<Tensor> arguments) {
  ScopedActivity activity =
      beginActivity(location, "tracking the kernel's accesses");
  Probe *probe = scheduled.get(engine, interface, arguments);
  if (!probe)
    return failure();
  Observation usual = probe->observe(arguments, {});
  // An access may have strayed because its index was never written.
  std::optional<Diagnostic> error;
  if (!usual.isRace && !usual.unwrittenReads.empty())
    error = findHarmfulRead(arguments, *probe, usual);
  if (!error)
    error = std::move(usual.fault);
  if (error) {
    engine.getContext()->getDiagEngine().emit(std::move(*error));
    return failure();
  }
  if (!usual.failure.empty())
    return emitError(location)
           << "the scheduled kernel failed: " << usual.failure;
  return success();
}

FailureOr<TrackedKernel> TrackedKernel::get(Engine &engine,
                                            OwningOpRef<ModuleOp> scheduled,
                                            const FunctionInterface &interface,
                                            ModuleOp unscheduled) {
  FailureOr<Schedule> finish = engine.loadSchedule("finish");
  FailureOr<Schedule> first = engine.loadSchedule("finish", "up_to_accesses");
  if (failed(finish) || failed(first))
    return failure();
  const std::string &name = interface.signature.name;
  Operation *function = scheduled->lookupSymbol(name);
  Location location = function ? function->getLoc() : scheduled->getLoc();
  // Otherwise `finish` would drop it as unused.
  if (function)
    SymbolTable::setSymbolVisibility(function, SymbolTable::Visibility::Public);

  // The cache must tell verdicts from references, and functions apart.
  (*scheduled)
      ->setAttr("rota.tracked", StringAttr::get(engine.getContext(), name));
  SmallVector<Operation *> subject = {*scheduled, finish->getModule(),
                                      first->getModule()};
  if (unscheduled)
    subject.push_back(unscheduled);
  return TrackedKernel(std::make_unique<State>(
      engine, interface, location, ReferenceCache(subject),
      LazyProbe(std::move(scheduled)), unscheduled));
}

LogicalResult TrackedKernel::run(ArrayRef<Tensor> arguments) {
  // That an entry exists is the verdict.
  std::string path = state->cache.getPath(arguments);
  if (!ReferenceCache::load(path).empty())
    return success();
  if (failed(state->judge(arguments)))
    return failure();
  if (Result<Tensor> token = Tensor::allocate(ElementType::I1, {}))
    ReferenceCache::store(path, Output{std::move(*token)});
  return success();
}

TrackedKernel::TrackedKernel(std::unique_ptr<State> state)
    : state(std::move(state)) {}
TrackedKernel::~TrackedKernel() = default;
TrackedKernel::TrackedKernel(TrackedKernel &&) noexcept = default;
TrackedKernel &TrackedKernel::operator=(TrackedKernel &&) noexcept = default;
