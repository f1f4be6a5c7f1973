//===- Reference.cpp - The unscheduled payload, lowered plainly -----------===//

#include "Reference.h"

#include "DiagnosedCall.h"
#include "HostPayload.h"
#include "rota/Check/Diagnose.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Linalg/Transforms/Transforms.h"

using namespace rota;

/// A parallel loop that steps through each operand contiguously or not at all.
static std::optional<unsigned> findContiguousLoop(linalg::LinalgOp op) {
  if (op.getNumReductionLoops() == 0 || op.getNumDpsInits() != 1)
    return std::nullopt;
  AffineMap resultMap = op.getMatchingIndexingMap(op.getDpsInitOperand(0));
  if (resultMap.getNumResults() == 0 || !resultMap.isProjectedPermutation())
    return std::nullopt;
  unsigned loop = resultMap.getDimPosition(resultMap.getNumResults() - 1);
  if (op.getIteratorTypesArray()[loop] != utils::IteratorType::parallel)
    return std::nullopt;
  for (AffineMap map : op.getIndexingMapsArray())
    if (map.getNumResults() > 1 &&
        map.dropResult(map.getNumResults() - 1).isFunctionOfDim(loop))
      return std::nullopt;
  return loop;
}

/// Moves such a loop innermost. Each element keeps its order of operations, but
/// a matmul no longer misses the cache at every step.
static void streamThroughMemory(RewriterBase &rewriter, linalg::LinalgOp op) {
  std::optional<unsigned> loop = findContiguousLoop(op);
  if (!loop)
    return;
  auto order = llvm::to_vector(llvm::seq<unsigned>(op.getNumLoops()));
  std::rotate(order.begin() + *loop, order.begin() + *loop + 1, order.end());

  rewriter.setInsertionPoint(op);
  FailureOr<linalg::GenericOp> generic = dyn_cast<linalg::GenericOp>(*op);
  if (!*generic)
    generic = linalg::generalizeNamedOp(rewriter, op);
  if (succeeded(generic))
    std::ignore = linalg::interchangeGenericOp(rewriter, *generic, order);
}

Reference::Reference(Engine &engine, func::FuncOp original,
                     OwningOpRef<ModuleOp> module, std::vector<Slab> slabs,
                     ReferenceCache cache)
    : engine(&engine), original(original), module(std::move(module)),
      slabs(std::move(slabs)), cache(std::move(cache)) {}

FailureOr<Reference> Reference::create(Engine &engine, const Program &program,
                                       OwningOpRef<ModuleOp> module,
                                       std::vector<Slab> slabs,
                                       StringRef device) {
  func::FuncOp original = program.getFunction();
  FailureOr<Schedule> finish = engine.loadSchedule("finish");
  if (failed(finish))
    return failure();
  // The cache must tell the functions of one payload apart, and the devices.
  (*module)->setAttr("rota.reference",
                     Builder(module->getContext())
                         .getStrArrayAttr({original.getSymName(), device}));
  ReferenceCache cache({*module, finish->getModule()});
  return Reference(engine, original, std::move(module), std::move(slabs),
                   std::move(cache));
}

FailureOr<Reference> Reference::get(Engine &engine, const Program &program,
                                    OwningOpRef<ModuleOp> module,
                                    std::vector<Slab> slabs) {
  if (failed(selectTarget(*module, "host", /*cores=*/1)))
    return failure();
  dropGpuAnnotations(*module);
  return create(engine, program, std::move(module), std::move(slabs), "host");
}

FailureOr<Reference> Reference::getOnGpu(Engine &engine, const Program &program,
                                         OwningOpRef<ModuleOp> module,
                                         std::vector<Slab> slabs,
                                         Sampling sampling) {
  const std::shared_ptr<Gpu> &gpu = program.kernel.getGpu();
  FailureOr<Reference> reference =
      create(engine, program, std::move(module), std::move(slabs),
             gpu->getDescription().name);
  if (succeeded(reference)) {
    reference->gpu = gpu;
    reference->simulation.sampling = sampling;
  }
  return reference;
}

LogicalResult Reference::compileOnce() {
  if (kernel)
    return success();
  ScopedActivity activity =
      beginActivity(original.getLoc(), "compiling the unscheduled payload");
  FailureOr<FunctionInterface> interface =
      describeFunction(module->lookupSymbol<func::FuncOp>(original.getName()));
  if (failed(interface))
    return failure();

  IRRewriter rewriter(module->getContext());
  module->walk([&](linalg::LinalgOp op) { streamThroughMemory(rewriter, op); });
  kernel = compileAndLoad(*engine, *module, *interface);
  if (!kernel)
    return failure();
  kernel->setGpu(gpu);
  return success();
}

FailureOr<std::vector<Output>> Reference::run(ArrayRef<Tensor> arguments,
                                              bool areGenerated) {
  std::string path = cache.getPath(arguments);
  std::vector<Output> cached = ReferenceCache::load(path);
  if (!cached.empty() && cached.size() == slabs.size())
    return cached;
  if (failed(compileOnce()))
    return failure();

  constexpr llvm::StringLiteral kAdvice =
      "the payload may need real inputs: give them with -i";
  Location location = original.getLoc();
  ScopedActivity activity = beginActivity(
      location, areGenerated ? "trying generated inputs; " + kAdvice
                             : Twine("trying the given inputs"));
  DiagnosedCall call{
      {*kernel, simulation}, location, "the unscheduled payload"};
  FailureOr<std::vector<Output>> outputs = call.runPoisoned(arguments);
  if (succeeded(outputs))
    ReferenceCache::store(path, *outputs);
  else if (areGenerated)
    emitRemark(location, kAdvice);
  return outputs;
}
