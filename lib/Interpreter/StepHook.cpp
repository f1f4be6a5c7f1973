//===- StepHook.cpp - Runs code around each step --------------------------===//
//
// Stock MLIR has no hook between transform ops. But each one, stock or not,
// runs through the `apply` entry of its TransformOpInterface table, and those
// tables belong to the context. For the length of a run, the entries point to
// a function here, which calls the interceptors and then the original.
//
// A marker op before each step would be simpler, but it cannot stop the step
// under `failures(suppress)`, see it end, or stand in for it as knobs need.
//
//===----------------------------------------------------------------------===//

#include "rota/Interpreter/StepHook.h"

#include "Linker.h"

#include "mlir/Dialect/Transform/IR/TransformTypes.h"

using namespace rota;
using transform::TransformOpInterface;

namespace rota {
class StepHook {
public:
  StepHook(ModuleOp payload, ArrayRef<StepInterceptor *> interceptors)
      : run(payload), interceptors(interceptors),
        outer(std::exchange(active, this)) {
    // An interceptor may run another schedule.
    if (outer)
      originals = outer->originals;
    MLIRContext *context = payload.getContext();
    for (RegisteredOperationName name : context->getRegisteredOperations())
      if (Table *table = name.getInterface<TransformOpInterface>())
        originals.try_emplace(table, std::exchange(table->apply, &applyHooked));
  }

  ~StepHook() {
    for (auto [table, original] : originals)
      if (!outer || !outer->originals.contains(table))
        table->apply = original;
    active = outer;
  }

  StepHook(const StepHook &) = delete;
  StepHook &operator=(const StepHook &) = delete;

  /// Turns the interpreter's outcome into the run's.
  LogicalResult finish(LogicalResult outcome) {
    if (!run.isStopped())
      return outcome;
    run.restoreStoppedPayload();
    return success();
  }

private:
  using Table = TransformOpInterface::Concept;

  static DiagnosedSilenceableFailure applyHooked(
      const Table *table, Operation *op, transform::TransformRewriter &rewriter,
      transform::TransformResults &results, transform::TransformState &state) {
    auto original = active->originals.find(table)->second;
    ScheduleRun &run = active->run;
    run.beginStep(op, state);
    DiagnosedSilenceableFailure outcome =
        runChain(active->interceptors, {op, results, state, run}, [&] {
          return run.applyStep(op, state, [&] {
            return original(table, op, rewriter, results, state);
          });
        });
    run.endStep();
    if (outcome.isSilenceableFailure())
      results.setRemainingToEmpty(cast<TransformOpInterface>(op));
    return outcome;
  }

  static DiagnosedSilenceableFailure
  runChain(ArrayRef<StepInterceptor *> chain, Step step,
           StepInterceptor::Proceed applyOp) {
    if (chain.empty())
      return applyOp();
    return chain.front()->intercept(
        step, [&] { return runChain(chain.drop_front(), step, applyOp); });
  }

  static inline thread_local StepHook *active = nullptr;

  ScheduleRun run;
  ArrayRef<StepInterceptor *> interceptors;
  StepHook *outer;
  DenseMap<Table *, decltype(Table::apply)> originals;
};
} // namespace rota

bool rota::mayChangePayload(Operation *step) {
  SmallVector<MemoryEffects::EffectInstance> effects;
  cast<MemoryEffectOpInterface>(step).getEffectsOnResource(
      transform::PayloadIRResource::get(), effects);
  return llvm::any_of(effects, [](const MemoryEffects::EffectInstance &effect) {
    return isa<MemoryEffects::Write>(effect.getEffect());
  });
}

bool rota::isLibraryStep(Operation *step) {
  while (!isa<ModuleOp>(step->getParentOp()))
    step = step->getParentOp();
  return step->hasAttr(kLibraryAttrName);
}

/// For each argument after the first, the ops that its type names.
static RaggedArray<transform::MappedValue>
findTrailingArguments(Operation *entryPoint, Operation *payload) {
  RaggedArray<transform::MappedValue> arguments;
  for (Type type :
       llvm::drop_begin(entryPoint->getRegion(0).getArgumentTypes())) {
    StringRef name = cast<transform::OperationType>(type).getOperationName();
    SmallVector<transform::MappedValue> ops;
    payload->walk([&](Operation *op) {
      if (op->getName().getStringRef() == name)
        ops.push_back(op);
    });
    arguments.push_back(ops);
  }
  return arguments;
}

LogicalResult
rota::applyWithInterceptors(TransformOpInterface entryPoint, ModuleOp payload,
                            ArrayRef<StepInterceptor *> interceptors) {
  StepHook hook(payload, interceptors);
  return hook.finish(transform::applyTransforms(
      payload, entryPoint, findTrailingArguments(entryPoint, payload),
      transform::TransformOptions(),
      /*enforceToplevelTransformOp=*/false));
}
