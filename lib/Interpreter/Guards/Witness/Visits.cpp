//===- Visits.cpp - Scenarios that reach an op ----------------------------===//

#include "Scenario.h"

#include "rota/Dialect/RotaDialect.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace rota;

/// The corners of a deep nest are too many to try them all.
static constexpr unsigned kMostForks = 64;

namespace {
/// Walks from a function's entry down to one op.
class Descent {
public:
  Descent(Operation *op, function_ref<llvm::Error(Scenario &)> check)
      : check(check) {
    for (; op->getParentOp() && !isa<FunctionOpInterface>(op);
         op = op->getParentOp())
      path.push_back(op);
  }

  llvm::Error run(Scenario scenario) {
    return enter(path, std::move(scenario));
  }

private:
  /// Goes on to the last op of `rest`, whose parent has been reached.
  llvm::Error enter(ArrayRef<Operation *> rest, Scenario scenario);
  llvm::Error iterate(LoopLikeOpInterface loop, unsigned dim,
                      ArrayRef<Operation *> rest, Scenario scenario);

  function_ref<llvm::Error(Scenario &)> check;
  /// The op and its ancestors, from the inside out.
  SmallVector<Operation *> path;
  unsigned forks = 0;
};
} // namespace

/// Whether `condition` may be `expected`. One that is unknown may rule out any
/// size or iteration, so those are forgotten.
static bool mayHold(Value condition, bool expected, Scenario &scenario) {
  std::optional<int64_t> truth =
      condition ? scenario.evaluateIndex(condition) : std::nullopt;
  if (!truth)
    scenario = Scenario({std::nullopt, scenario.inputs.elements});
  return !truth || (*truth != 0) == expected;
}

llvm::Error Descent::enter(ArrayRef<Operation *> rest, Scenario scenario) {
  if (rest.empty())
    return check(scenario);
  Operation *op = rest.back();
  for (auto assertion : op->getBlock()->getOps<cf::AssertOp>())
    if (assertion->isBeforeInBlock(op) &&
        !mayHold(assertion.getArg(), true, scenario))
      return llvm::Error::success();
  if (!op->getBlock()->isEntryBlock())
    mayHold(nullptr, true, scenario);

  rest = rest.drop_back();
  if (rest.empty() || isa<KernelOp, gpu::LaunchOp, scf::ExecuteRegionOp>(op))
    return enter(rest, std::move(scenario));
  if (auto loop = dyn_cast<LoopLikeOpInterface>(op);
      loop && loop.getLoopInductionVars())
    return iterate(loop, 0, rest, std::move(scenario));
  auto branch = dyn_cast<scf::IfOp>(op);
  if (!mayHold(branch ? branch.getCondition() : Value(),
               rest.back()->getParentRegion()->getRegionNumber() == 0,
               scenario))
    return llvm::Error::success();
  return enter(rest, std::move(scenario));
}

llvm::Error Descent::iterate(LoopLikeOpInterface loop, unsigned dim,
                             ArrayRef<Operation *> rest, Scenario scenario) {
  SmallVector<Value> variables = *loop.getLoopInductionVars();
  if (dim == variables.size())
    return enter(rest, std::move(scenario));
  std::optional<Iterations> range = scenario.getIterations(loop, dim);
  if (!range)
    return iterate(loop, dim + 1, rest, std::move(scenario));

  for (int64_t end : llvm::seq<int64_t>(std::min<int64_t>(range->count, 2))) {
    if (end == 1 && ++forks > kMostForks)
      break;
    scenario.bindIndex(variables[dim], (*range)[end * (range->count - 1)]);
    if (llvm::Error refusal = iterate(loop, dim + 1, rest, scenario))
      return refusal;
  }
  return llvm::Error::success();
}

llvm::Error rota::checkVisits(Operation *op, SampleInputs inputs,
                              function_ref<llvm::Error(Scenario &)> check) {
  return Descent(op, check).run(Scenario(inputs));
}
