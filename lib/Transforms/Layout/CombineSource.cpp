//===- CombineSource.cpp - A chain as one gather --------------------------===//
//
// A chain ends at a relayout op whose result something else needs. From there,
// one index is pulled back through op after op. Each pad, concat or insert on
// the way splits it into cases, which become the gather's choices.
//
//===----------------------------------------------------------------------===//

#include "Chains.h"
#include "MapRegions.h"
#include "rota/Dialect/RelayoutOps.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace rota;

static bool isFunctionArgument(Value tensor) {
  Block *block = tensor.getParentBlock();
  return isa<BlockArgument>(tensor) && block->isEntryBlock() &&
         isa<FunctionOpInterface, KernelOp>(block->getParentOp());
}

namespace {
struct Gather {
  Operation *end;
  Index coordinates = {};
  Cases cases = {};
  /// Those of the chain, the end first.
  SetVector<Operation *> ops = {};
  /// What they weigh, and the most that they may if the map is involved.
  size_t weight = 0, limit = 0;
  /// Null for a new tensor.
  Value dest = nullptr;
};

class SourceCombiner {
public:
  SourceCombiner(RewriterBase &rewriter, Operation *scope,
                 const CombineOptions &options)
      : rewriter(rewriter), options(options), chains(rewriter, scope, options) {
  }

  SmallVector<Operation *> run() {
    llvm::for_each(chains.getOps(), [&](Operation *op) { classify(op); });
    SmallVector<Gather, 0> gathers;
    for (Operation *op : llvm::reverse(chains.getOps()))
      if (needed.contains(op))
        if (std::optional<Gather> gather = plan(op))
          gathers.push_back(std::move(*gather));

    SmallVector<Operation *> built;
    for (const Gather &gather : gathers)
      if (Operation *op = build(gather))
        built.push_back(op);
    chains.finish();
    return llvm::to_vector(llvm::reverse(built));
  }

private:
  bool isStart(Value tensor) const {
    if (reached.contains(tensor.getDefiningOp()))
      return true;
    if (!options.starts.empty())
      return options.starts.contains(tensor);
    return isFunctionArgument(tensor) ||
           tensor.getDefiningOp<bufferization::ToTensorOp>();
  }

  void classify(Operation *op) {
    const Move *move = chains.getMove(op);
    SmallVector<Value> sources;
    if (move)
      for (const Move::Source &source : move->sources)
        sources.push_back(cast<Value>(source.tensor));
    else
      sources = cast<GatherOp>(op).getInputs();
    // No scatter can take a broadcast or a concat, or what follows them.
    if (options.anywhere ||
        (move && !move->canPush() && options.starts.empty()) ||
        llvm::any_of(sources, [&](Value tensor) { return isStart(tensor); }))
      reached.insert(op);
    if (llvm::any_of(Chains::getElementUses(op), [&](OpOperand *use) {
          return !chains.contains(use->getOwner());
        }))
      needed.insert(op);
  }

  /// Where the element of `choice` comes from, if `gather` takes in its op.
  Cases pull(Gather &gather, const Case &choice) {
    Operation *op = choice.getShaped().getDefiningOp();
    const Move *move = chains.getMove(op);
    if (move && move->sources.empty())
      return move->pull(chains.algebra, choice.index);
    if (!chains.contains(op) ||
        (op != gather.end && ((needed.contains(op) && !isTensorView(op)) ||
                              !chains.canDelay(op, gather.end))))
      return {};
    if (gather.weight + getWeight(op) > gather.limit && isInvolved(choice))
      return {};
    if (gather.ops.insert(op))
      gather.weight += getWeight(op);
    return move ? move->pull(chains.algebra, choice.index)
                : readCases(chains.algebra, op, choice.index);
  }

  /// Whether `op` updates a tensor that was computed. A gather would copy it.
  bool insertsInPlace(Operation *op) const {
    Value dest;
    for (; isa_and_present<tensor::InsertSliceOp>(op) && chains.contains(op);
         op = dest.getDefiningOp()) {
      dest = Case{{}, chains.getMove(op)->rest}.getShaped();
      if (!dest)
        return false;
    }
    return dest && !isFunctionArgument(dest) && !chains.contains(op);
  }

  bool isWorthFolding(const Gather &gather) const {
    if (isa<GatherOp>(gather.end) || isa<tensor::CastOp>(gather.end))
      return !llvm::all_of(gather.ops, [&](Operation *op) {
        return op == gather.end || isa<tensor::CastOp>(op);
      });
    return !options.keepViews || !llvm::all_of(gather.ops, isTensorView) ||
           (llvm::any_of(gather.ops, llvm::IsaPred<tensor::ExtractSliceOp>) &&
            llvm::any_of(gather.end->getUses(), Chains::isStore));
  }

  Gather follow(Operation *end) {
    Gather gather{end};
    gather.limit =
        involved.contains(end) ? kLongestInvolvedChain : kLongestTrial;
    Value result = end->getResult(0);
    gather.coordinates =
        createCoordinates(chains.algebra, chains.algebra.readSizes(result));
    gather.cases =
        compose(chains.algebra, {{{}, result, gather.coordinates}},
                [&](const Case &choice) { return pull(gather, choice); });
    if (involved.contains(end) || gather.weight <= kLongestInvolvedChain ||
        llvm::none_of(gather.cases, isInvolved))
      return gather;
    involved.insert_range(gather.ops);
    return follow(end);
  }

  std::optional<Gather> plan(Operation *end) {
    Gather gather = reached.contains(end) && !insertsInPlace(end) ? follow(end)
                                                                  : Gather{end};
    if (gather.cases.empty() || !isWorthFolding(gather)) {
      for (Value operand : end->getOperands())
        needed.insert(operand.getDefiningOp());
      return std::nullopt;
    }

    for (const Case &choice : gather.cases)
      if (Value source = choice.getShaped())
        needed.insert(source.getDefiningOp());
    if (auto writer = dyn_cast<DestinationStyleOpInterface>(end)) {
      Value init = writer.getDpsInits()[0];
      if (isChosenDest(init) && !chains.contains(init.getDefiningOp()))
        gather.dest = init;
    }
    return gather;
  }

  Operation *build(const Gather &gather) {
    IndexAlgebra &algebra = chains.algebra;
    Value result = gather.end->getResult(0);
    Value source = gather.cases.front().getShaped();
    bool keepsCount = llvm::all_of(gather.ops, [&](Operation *op) {
      return chains.getMove(op) && chains.getMove(op)->isBijection();
    });
    if (source && !gather.dest &&
        chains.isIdentity(gather.cases, gather.coordinates, source, result,
                          keepsCount)) {
      chains.replace(gather.end, source);
      return nullptr;
    }

    rewriter.setInsertionPoint(gather.end);
    Location loc = gather.end->getLoc();
    Index sizes(algebra.readSizes(result));
    if (gather.cases == Cases(1) || llvm::is_contained(sizes, 0)) {
      chains.replace(gather.end, buildEmpty(rewriter, loc, algebra,
                                            result.getType(), sizes));
      return nullptr;
    }
    Value dest = gather.dest ? gather.dest : chains.buildDest(gather.end);
    Operation *built = buildGather(rewriter, loc, algebra, gather.coordinates,
                                   gather.cases, dest);
    if (built->getNumResults() != 0)
      chains.replace(gather.end, built->getResult(0));
    return built;
  }

  RewriterBase &rewriter;
  const CombineOptions &options;
  Chains chains;
  /// The ops that a chain from a start leads to.
  DenseSet<Operation *> reached;
  /// The ops whose results stay.
  DenseSet<Operation *> needed;
  /// The ops of chains that turned out not to cancel.
  DenseSet<Operation *> involved;
};
} // namespace

SmallVector<Operation *>
rota::combineSourceLayouts(RewriterBase &rewriter, Operation *scope,
                           const CombineOptions &options) {
  return SourceCombiner(rewriter, scope, options).run();
}
