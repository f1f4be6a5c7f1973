//===- RuleWatcher.cpp - Follows kernels through their rules --------------===//

#include "rota/Interpreter/RuleWatcher.h"

#include "rota/TransformOps/KernelOps.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace rota;

LogicalResult RuleWatcher::watch(Schedule &schedule, ModuleOp payload) {
  schedule.setKnobSupplier(this);
  llvm::scope_exit detach([&] { schedule.setKnobSupplier(nullptr); });
  return schedule.apply(payload, this);
}

DiagnosedSilenceableFailure RuleWatcher::intercept(Step step, Proceed proceed) {
  ArrayRef<Operation *> outer = step.run.getRunningSteps().drop_back();
  const auto *dispatch = llvm::find_if(outer, llvm::IsaPred<DispatchOp>);
  if (outer.end() - dispatch != 1)
    return proceed();

  auto rule = cast<transform::NamedSequenceOp>(step.op->getParentOp());
  if (!step.op->getPrevNode())
    beginRule(
        cast<KernelOp>(*step.state.getPayloadOps(rule.getArgument(0)).begin()),
        rule.getSymName());
  DiagnosedSilenceableFailure outcome = proceed();
  bool isLast = step.op->getNextNode()->hasTrait<OpTrait::IsTerminator>();
  if (outcome.succeeded() && !isLast)
    return outcome;
  return endRule(std::move(outcome));
}

std::string rota::describePlace(Location location) {
  auto place = location->findInstanceOf<FileLineColLoc>();
  if (!place)
    return "an unknown place";
  return (llvm::sys::path::filename(place.getFilename().strref()) + ":" +
          Twine(place.getLine()))
      .str();
}

std::string rota::describeKernel(KernelOp kernel) {
  Operation *root = kernel.getRoot() ? kernel.getRoot() : kernel;
  std::string name = root->getName().stripDialect().str();
  if (root->getNumResults() + root->getNumOperands() == 0)
    return name;
  auto type = dyn_cast<ShapedType>(root->getNumResults()
                                       ? root->getResult(0).getType()
                                       : root->getOperands().back().getType());
  if (!type || !type.hasRank())
    return name;
  SmallVector<int64_t> sizes(type.getShape());
  if (auto structured = dyn_cast<linalg::LinalgOp>(root))
    sizes = structured.getStaticLoopRanges();
  name += ' ';
  for (int64_t size : sizes)
    name += (ShapedType::isDynamic(size) ? "?" : std::to_string(size)) + "x";
  return name + llvm::formatv("{0}", type.getElementType()).str();
}
