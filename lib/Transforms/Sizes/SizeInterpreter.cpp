//===- SizeInterpreter.cpp - Runs a payload on sizes alone ----------------===//
//
// Control flow that depends on sizes alone is repeated in the size function.
// Where it depends on data, a size is known only if every path agrees on it,
// and nothing is checked, because nothing tells whether the code runs.
//
//===----------------------------------------------------------------------===//

#include "SizeInterpreter.h"

#include "SizeRules.h"
#include "rota/Dialect/RotaDialect.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace rota;

SmallVector<Facts> SizeInterpreter::getFacts(ValueRange values) {
  SmallVector<Facts> facts;
  for (Value value : values)
    facts.push_back(b.getFacts(value));
  return facts;
}

/// Keeps in `facts` what `other` agrees with. Returns whether that changed it.
bool SizeInterpreter::join(Facts &facts, const Facts &other) {
  Facts before = facts;
  if (facts.size() != other.size())
    facts.clear();
  for (auto [fact, otherFact] : llvm::zip(facts, other)) {
    if (hypothesis && fact == hypothesis)
      fact = otherFact;
    else if (!b.isSame(fact, otherFact) &&
             (!hypothesis || otherFact != hypothesis))
      fact = nullptr;
  }
  return facts != before;
}

void SizeInterpreter::runToFixedPoint(ArrayRef<Edge> edges,
                                      ArrayRef<Block *> blocks) {
  llvm::SaveAndRestore unchecked(b.isChecking, false);
  for (auto [from, to] : edges)
    b.forget(to);

  DenseSet<Block *> pending(llvm::from_range, blocks);
  auto propagate = [&] {
    bool changed = false;
    for (auto [from, to] : edges) {
      if (pending.contains(from.getParentBlock()))
        continue;
      Facts facts = b.getFacts(b.hasFacts(to) ? to : from);
      if (b.hasFacts(to) && !join(facts, b.getFacts(from)))
        continue;
      b.setFacts(to, facts);
      changed |= isa<BlockArgument>(to);
    }
    return changed;
  };
  propagate();
  for (bool changed = true; changed;) {
    changed = false;
    for (Block *block : blocks) {
      run(*block);
      pending.erase(block);
      changed |= propagate();
    }
  }
}

void SizeInterpreter::runUnknownBranches(Operation *op) {
  if (op->getNumResults() == 0)
    return;
  // Results have no facts yet, so these are the ones that their types state.
  if (llvm::all_of(op->getResults(), [&](Value result) {
        return !llvm::is_contained(b.getFacts(result), Value());
      }))
    return;

  auto branch = cast<RegionBranchOpInterface>(op);
  RegionBranchSuccessorMapping flow;
  branch.getSuccessorOperandInputMapping(flow);
  SmallVector<Edge> edges;
  auto addEdges = [&](Operation *source) {
    for (OpOperand &operand : source->getOpOperands())
      for (Value input : flow.lookup(&operand))
        edges.emplace_back(operand.get(), input);
  };
  addEdges(op);
  SmallVector<Block *> blocks;
  for (Region &region : op->getRegions()) {
    if (region.empty())
      continue;
    if (!region.hasOneBlock())
      return;
    blocks.push_back(&region.front());
    addEdges(region.front().getTerminator());
  }
  runToFixedPoint(edges, blocks);
}

/// Repeats an `scf.if` or an `scf.index_switch` on a known `selector`.
void SizeInterpreter::runKnownBranch(Operation *op, Value selector) {
  OperationState state(op->getLoc(), op->getName(), selector, {},
                       op->getAttrDictionary().getValue());
  SmallVector<Block *> blocks;
  SmallVector<SmallVector<Facts>> yields;
  for (Region &region : op->getRegions()) {
    Region *copy = state.addRegion();
    if (region.empty())
      continue;
    OpBuilder::InsertionGuard guard(b);
    blocks.push_back(b.createBlock(copy));
    run(region);
    yields.push_back(getFacts(region.front().getTerminator()->getOperands()));
    scf::YieldOp::create(b);
  }

  SmallVector<Facts> results = yields.front();
  SmallVector<Value *> yielded;
  for (auto [r, facts] : llvm::enumerate(results)) {
    for (auto [i, fact] : llvm::enumerate(facts)) {
      auto options = llvm::map_to_vector(yields, [&](ArrayRef<Facts> yield) {
        return yield[r].size() == facts.size() ? yield[r][i] : Value();
      });
      if (llvm::is_contained(options, Value())) {
        fact = nullptr;
      } else if (fact.getParentBlock() == blocks.front() ||
                 !llvm::all_of(options, [&](Value option) {
                   return b.isSame(fact, option);
                 })) {
        for (auto [block, option] : llvm::zip_equal(blocks, options))
          block->back().insertOperands(yielded.size(), option);
        state.addTypes(fact.getType());
        yielded.push_back(&fact);
      }
    }
  }
  for (auto [fact, value] :
       llvm::zip_equal(yielded, b.create(state)->getResults()))
    *fact = value;
  for (auto [result, facts] : llvm::zip_equal(op->getResults(), results))
    b.setFacts(result, facts);
}

void SizeInterpreter::run(Operation *op) {
  b.setLoc(op->getLoc());
  hasSeenAssertion |= isa<cf::AssertOp>(op);
  for (Region &region : op->getRegions())
    for (Value argument : region.getArguments())
      b.forget(argument);

  if (auto callOp = dyn_cast<func::CallOp>(op)) {
    auto callee = symbols.lookupNearestSymbolFrom<func::FuncOp>(
        op, callOp.getCalleeAttr());
    SmallVector<Facts> results = call(callee, getFacts(op->getOperands()));
    for (auto [result, facts] : llvm::zip_equal(op->getResults(), results))
      b.setFacts(result, facts);
    return;
  }

  applySizeRule(b, op);
  if (!hasSeenAssertion)
    checkElementAccess(b, op);

  if (isa<scf::IfOp, scf::IndexSwitchOp>(op) && !hypothesis)
    if (Value selector = b.getScalar(op->getOperand(0)))
      return runKnownBranch(op, selector);
  if (isa<scf::ExecuteRegionOp, memref::AllocaScopeOp, InParallelOpInterface,
          vector::MaskOp, KernelOp>(op) &&
      op->getRegion(0).hasOneBlock()) {
    Block &body = op->getRegion(0).front();
    for (auto [argument, operand] :
         llvm::zip(body.getArguments(), op->getOperands()))
      b.setFacts(argument, b.getFacts(operand));
    run(body);
    for (OpResult result : op->getResults())
      b.setFacts(result,
                 b.getFacts(body.back().getOperand(result.getResultNumber())));
    return;
  }
  if (isa<scf::IfOp, scf::IndexSwitchOp, scf::ForOp, scf::WhileOp>(op))
    runUnknownBranches(op);

  if (auto loop = dyn_cast<LoopLikeOpInterface>(op))
    checkLoop(loop);
  if (auto loop = dyn_cast<scf::ForOp>(op))
    repeatLoop(loop);
  if (auto structured = dyn_cast<linalg::LinalgOp>(op))
    checkStructuredOp(structured);
}

void SizeInterpreter::run(Block &block) {
  for (Operation &op : block)
    run(&op);
}

void SizeInterpreter::run(Region &region) {
  run(region.front());
  if (region.hasOneBlock())
    return;

  SmallVector<Block *> blocks = llvm::to_vector(
      llvm::ReversePostOrderTraversal<Block *>(&region.front()));
  SmallVector<Edge> edges;
  for (Block *block : blocks) {
    auto branch = dyn_cast<BranchOpInterface>(block->getTerminator());
    if (!branch)
      continue;
    for (OpOperand &operand : branch->getOpOperands())
      if (std::optional<BlockArgument> argument =
              branch.getSuccessorBlockArgument(operand.getOperandNumber()))
        edges.emplace_back(operand.get(), *argument);
  }
  runToFixedPoint(edges, ArrayRef(blocks).drop_front());
}

SmallVector<Facts> SizeInterpreter::runBody(func::FuncOp function,
                                            ArrayRef<Facts> arguments) {
  for (auto [argument, facts] :
       llvm::zip_equal(function.getArguments(), arguments))
    b.setFacts(argument, facts);
  run(function.getBody());

  std::optional<SmallVector<Facts>> results;
  for (auto op : function.getOps<func::ReturnOp>()) {
    if (!results)
      results = getFacts(op.getOperands());
    for (auto [facts, operand] : llvm::zip_equal(*results, op.getOperands()))
      join(facts, b.getFacts(operand));
  }
  return results.value_or(SmallVector<Facts>(function.getNumResults()));
}

/// Handles a recursive call. With the sizes of the call that it comes from, it
/// has the same result sizes, by induction.
SmallVector<Facts> SizeInterpreter::callAgain(func::FuncOp function,
                                              ArrayRef<Facts> arguments) {
  Activation &outer = activations[function];
  outer.hasRecursed = true;
  SmallVector<Facts> results(function.getNumResults());
  if (!hypothesis)
    return results;
  for (auto [facts, inner] : llvm::zip_equal(outer.arguments, arguments))
    if (Facts common = facts; join(common, inner))
      return results;
  for (auto [facts, type] : llvm::zip_equal(results, function.getResultTypes()))
    if (auto shaped = dyn_cast<ShapedType>(type); shaped && shaped.hasRank())
      facts.assign(shaped.getRank(), hypothesis);
  return results;
}

SmallVector<Facts> SizeInterpreter::call(func::FuncOp function,
                                         ArrayRef<Facts> arguments) {
  if (function.isExternal())
    return SmallVector<Facts>(function.getNumResults());
  if (activations.contains(function))
    return callAgain(function, arguments);

  activations[function].arguments.assign(arguments);
  SmallVector<Facts> results = runBody(function, arguments);
  if (activations[function].hasRecursed && !hypothesis) {
    // Scalars are what changes from one level of a recursion to the next.
    SmallVector<Facts> sizes(arguments);
    for (auto [facts, type] :
         llvm::zip_equal(sizes, function.getArgumentTypes()))
      if (!isa<ShapedType>(type))
        facts = {Value()};
    activations[function].arguments = sizes;

    llvm::SaveAndRestore unchecked(b.isChecking, false);
    llvm::SaveAndRestore<Value> induction(
        hypothesis,
        UnrealizedConversionCastOp::create(b, b.getIndexType(), ValueRange())
            .getResult(0));
    for (auto [facts, induced] :
         llvm::zip_equal(results, runBody(function, sizes)))
      for (auto [fact, inducedFact] : llvm::zip(facts, induced))
        if (!fact && inducedFact != hypothesis)
          fact = inducedFact;
  }
  activations.pop_back();
  return results;
}
