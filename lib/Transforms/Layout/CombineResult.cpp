//===- CombineResult.cpp - A chain as one scatter -------------------------===//
//
// One index of the chain's input is pushed through op after op, which gives the
// scatter. One index of its result is pulled back through the same ops, which
// gives a gather of all that does not come from the input. So each element of
// the result is written by exactly one of the two.
//
//===----------------------------------------------------------------------===//

#include "Chains.h"
#include "MapRegions.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace rota;

/// Whether `op` slices a tensor from around its loop. A scatter would visit all
/// of that tensor in each iteration.
static bool takesTile(Operation *op) {
  auto slice = dyn_cast<tensor::ExtractSliceOp>(op);
  Operation *producer = slice ? slice.getSource().getDefiningOp() : nullptr;
  return slice && op->getParentOfType<LoopLikeOpInterface>() &&
         (!producer || producer->getBlock() != op->getBlock());
}

namespace {
class ResultCombiner {
public:
  ResultCombiner(RewriterBase &rewriter, Operation *scope,
                 const CombineOptions &options)
      : rewriter(rewriter), options(options), chains(rewriter, scope, options),
        algebra(chains.algebra), fromInput(rewriter.getUnitAttr()) {}

  CombinedResults run() {
    for (Operation *op : llvm::reverse(chains.getOps()))
      if (canPush(op) && !folded.contains(op) && isEnd(op))
        fold(findSimpleChain(op));
    chains.finish();
    std::ranges::reverse(results.scatters);
    std::ranges::reverse(results.paddings);
    return results;
  }

private:
  /// The ops, the last one first.
  using Chain = SetVector<Operation *>;

  bool canPush(Operation *op) const {
    return chains.getMove(op) && chains.getMove(op)->canPush() &&
           !takesTile(op);
  }

  Value getSource(Operation *op) const {
    return cast<Value>(chains.getMove(op)->sources.front().tensor);
  }

  bool isEnd(Operation *op) const {
    if (destinations.contains(op) || options.starts.contains(op->getResult(0)))
      return true;
    return options.starts.empty() &&
           llvm::any_of(Chains::getElementUses(op), [&](OpOperand *use) {
             return options.anywhere ? !folded.contains(use->getOwner())
                                     : Chains::isStore(*use);
           });
  }

  Chain findChain(Operation *end, size_t limit) const {
    Chain chain;
    Operation *op = end;
    do {
      chain.insert(op);
      op = getSource(op).getDefiningOp();
    } while (chain.size() < limit && canPush(op) &&
             Chains::getElementUses(op).size() == 1 &&
             chains.canDelay(op, end));
    if (options.keepViews && isa<tensor::InsertSliceOp>(end) &&
        llvm::all_of(llvm::drop_begin(chain), isTensorView))
      while (chain.size() > 1)
        chain.pop_back();
    return chain;
  }

  Chain findSimpleChain(Operation *end) {
    Chain trial = findChain(end, kLongestTrial);
    if (trial.size() <= kLongestInvolvedChain)
      return trial;
    Index coordinates =
        createCoordinates(algebra, algebra.readSizes(end->getResult(0)));
    bool isSimple = llvm::none_of(
        pullThrough(trial, coordinates, /*inPlace=*/false), isInvolved);
    return findChain(end, isSimple ? SIZE_MAX : kLongestInvolvedChain);
  }

  /// The dynamic strides of slices, squared. At 0, one element of the input
  /// goes to many places, which only the gather can do.
  Index getDoubtfulStrides(const Chain &chain) {
    Index squares;
    for (Operation *op : chain)
      if (isa<tensor::ExtractSliceOp>(op))
        for (const auto &axis : chains.getMove(op)->sources[0].embedding.axes)
          if (!axis.digits.empty() && !axis.stride.getConstant() &&
              !algebra.isAtMost(1, axis.stride))
            squares.push_back(algebra.multiply(axis.stride, axis.stride));
    return squares;
  }

  Cases pushThrough(const Chain &chain, const Index &coordinates) {
    auto push = [&](const Case &choice) -> Cases {
      if (choice.getShaped().getDefiningOp() == chain.front())
        return {};
      Operation *op =
          *llvm::find_if(choice.getShaped().getUsers(), [&](Operation *user) {
            return choice.getShaped() == getSource(chain.back())
                       ? user == chain.back()
                       : chain.contains(user);
          });
      Case place = chains.getMove(op)->push(algebra, choice.index);
      place.target = op->getResult(0);
      return {place, {}};
    };
    Case start{{}, getSource(chain.back()), coordinates};
    for (const IndexExpr &square : getDoubtfulStrides(chain))
      start.conditions.push_back(square - 1);
    return compose(algebra,
                   start.conditions.empty() ? Cases{start} : Cases{start, {}},
                   push);
  }

  /// With `fromInput` in place of the input, and skipping the rest of the last
  /// op if that is `inPlace`.
  Cases pullThrough(const Chain &chain, const Index &coordinates,
                    bool inPlace) {
    auto pull = [&](const Case &choice) -> Cases {
      Operation *op = choice.getShaped().getDefiningOp();
      if (!chain.contains(op))
        return {};
      Move move = *chains.getMove(op);
      if (op == chain.back())
        move.sources.front().tensor = fromInput;
      if (op == chain.front() && inPlace)
        move.rest = nullptr;
      return move.pull(algebra, choice.index);
    };
    return compose(algebra, {{{}, chain.front()->getResult(0), coordinates}},
                   pull);
  }

  /// Leaves of `pulled` what the scatter does not write.
  Cases getPadding(const Chain &chain, const Cases &pulled) {
    Cases padding;
    for (const Case &choice : pulled) {
      if (choice.target != fromInput) {
        padding.push_back(choice);
        continue;
      }
      for (const IndexExpr &square : getDoubtfulStrides(chain)) {
        padding.push_back(
            {choice.conditions, getSource(chain.back()), choice.index});
        padding.back().conditions.push_back(0 - square);
      }
      padding.push_back({choice.conditions});
    }
    return padding;
  }

  void fold(const Chain &chain) {
    if (llvm::all_of(chain, llvm::IsaPred<tensor::CastOp>) ||
        (options.keepViews && llvm::all_of(chain, isTensorView)))
      return;
    folded.insert_range(chain);
    Operation *end = chain.front();
    Value input = getSource(chain.back()), result = end->getResult(0);
    Value dest = Case{{}, chains.getMove(end)->rest}.getShaped();
    destinations.insert(dest ? dest.getDefiningOp() : end);

    Index ofResult = createCoordinates(algebra, algebra.readSizes(result));
    Cases pulled = pullThrough(chain, ofResult, /*inPlace=*/dest != nullptr);
    bool keepsCount = llvm::all_of(chain, [&](Operation *op) {
      return chains.getMove(op)->isBijection();
    });
    if (pulled.front().target == fromInput &&
        chains.isIdentity(pulled, ofResult, input, result, keepsCount))
      return chains.replace(end, input);

    rewriter.setInsertionPoint(end);
    Location loc = end->getLoc();
    if (!dest)
      dest = chains.buildDest(end);
    Cases padding = getPadding(chain, pulled);
    if (llvm::any_of(padding, [](const Case &choice) {
          return !choice.target.isNull();
        })) {
      Operation *gather =
          buildGather(rewriter, loc, algebra, ofResult, padding, dest);
      results.paddings.push_back(gather);
      if (gather->getNumResults() != 0)
        dest = gather->getResult(0);
    }
    Index ofInput = createCoordinates(algebra, algebra.readSizes(input));
    Operation *scatter = buildScatter(rewriter, loc, algebra, ofInput,
                                      pushThrough(chain, ofInput), input, dest);
    results.scatters.push_back(scatter);
    if (scatter->getNumResults() != 0)
      chains.replace(end, scatter->getResult(0));
  }

  RewriterBase &rewriter;
  const CombineOptions &options;
  Chains chains;
  IndexAlgebra &algebra;
  /// Stands for the input, which may be the destination of an insert as well.
  OpFoldResult fromInput;
  DenseSet<Operation *> folded;
  /// What is inserted into is stored too.
  DenseSet<Operation *> destinations;
  CombinedResults results;
};
} // namespace

CombinedResults rota::combineResultLayouts(RewriterBase &rewriter,
                                           Operation *scope,
                                           const CombineOptions &options) {
  return ResultCombiner(rewriter, scope, options).run();
}
