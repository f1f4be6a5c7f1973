//===- FusePaired.cpp - One iteration into another ------------------------===//
//
// Where each iteration of the consumer reads only what one iteration of the
// producer writes, it takes that iteration over. No tile passes between
// workers.
//
//===----------------------------------------------------------------------===//

#include "Costs.h"
#include "FuseForalls.h"
#include "LoopResults.h"
#include "rota/Transforms/GPU/Mapping.h"

using namespace rota;

namespace {
class PairedFusion {
public:
  explicit PairedFusion(const LoopPair &pair)
      : producer(pair.producer), consumer(pair.consumer), flows(pair.flows),
        algebra(producer.getContext()) {}

  /// Pairs the iterations that have the same number, when each loop counts
  /// through its dimensions in the given order.
  bool pairIterations(ArrayRef<unsigned> producerDims,
                      ArrayRef<unsigned> consumerDims);
  bool matchTiles();
  llvm::Error reserve(FusionBudget &budget);
  scf::ForallOp operator()(RewriterBase &rewriter);

private:
  void moveResult(RewriterBase &rewriter, unsigned number);

  scf::ForallOp producer, consumer;
  SmallVector<Flow, 1> flows;
  IndexAlgebra algebra;
  /// The producer's induction variables, in terms of the consumer's.
  SmallVector<IndexExpr> inductionVars;
  /// Its iteration, in each dimension that has a step of its own.
  llvm::SmallDenseMap<unsigned, IndexExpr> counters;
  SmallVector<std::pair<Read, Write>, 2> matches;
  /// The results that can be computed in the consumer's first destination.
  DenseSet<unsigned> inPlace;
};
} // namespace

static std::optional<int64_t> getStaticTotal(ArrayRef<IndexExpr> counts) {
  IndexExpr total = 1;
  for (const IndexExpr &count : counts) {
    if (count.getConstant() < 1 || !total.canScale(count.getConstantTerm()))
      return std::nullopt;
    total = total * count.getConstantTerm();
  }
  return total.getConstant();
}

bool PairedFusion::pairIterations(ArrayRef<unsigned> producerDims,
                                  ArrayRef<unsigned> consumerDims) {
  SmallVector<IndexExpr> counts = algebra.readTripCounts(producer),
                         theirCounts = algebra.readTripCounts(consumer),
                         theirCounters = algebra.readCounters(consumer);
  auto dims = llvm::filter_to_vector(
      producerDims, [&](unsigned dim) { return counts[dim] != 1; });
  auto theirDims = llvm::filter_to_vector(
      consumerDims, [&](unsigned dim) { return theirCounts[dim] != 1; });

  inductionVars = algebra.read(producer.getMixedLowerBound());
  SmallVector<IndexExpr> steps = algebra.read(producer.getMixedStep());
  auto advance = [&](unsigned dim, const IndexExpr &counter) {
    counters.try_emplace(dim, counter);
    inductionVars[dim] =
        inductionVars[dim] + algebra.multiply(counter, steps[dim]);
  };
  if (llvm::equal(dims, theirDims, [&](unsigned dim, unsigned theirs) {
        return counts[dim] == theirCounts[theirs];
      })) {
    for (auto [dim, theirs] : llvm::zip_equal(dims, theirDims))
      if (steps[dim] == algebra.read(consumer.getMixedStep()[theirs]))
        inductionVars[dim] =
            inductionVars[dim] +
            algebra.read(consumer.getInductionVar(theirs)) -
            algebra.read(consumer.getMixedLowerBound()[theirs]);
      else
        advance(dim, theirCounters[theirs]);
  } else if (getStaticTotal(counts) &&
             getStaticTotal(counts) == getStaticTotal(theirCounts)) {
    IndexExpr number = 0;
    for (unsigned dim : theirDims)
      number = algebra.multiply(number, theirCounts[dim]) + theirCounters[dim];
    for (unsigned dim : llvm::reverse(dims)) {
      advance(dim, algebra.mod(number, counts[dim]));
      number = algebra.floorDiv(number, counts[dim]);
    }
  } else {
    return false;
  }
  for (auto [variable, expr] :
       llvm::zip_equal(producer.getInductionVars(), inductionVars))
    algebra.bind(variable, expr);
  return true;
}

bool PairedFusion::matchTiles() {
  for (auto [number, flow] : llvm::enumerate(flows)) {
    if (!flow.views.empty())
      return false;
    SmallVector<Write> writes = getWrites(algebra, producer, number);
    for (OpOperand *use : flow.readers) {
      Read read = getRead(algebra, *use);
      std::optional<unsigned> write = findWrite(algebra, writes, read.box);
      if (!write)
        return false;
      matches.emplace_back(read, writes[*write]);
    }

    // What the producer writes to a destination must be overwritten there.
    for (unsigned destination : flow.destinations) {
      SmallVector<Write> later = getWrites(algebra, consumer, destination);
      if (!llvm::all_of(writes, [&](const Write &write) {
            return findWrite(algebra, later, write.box);
          }))
        return false;
    }
    if (!flow.destinations.empty() && flow.outsideUses.empty() &&
        llvm::all_of(getReads(algebra, producer.getRegionOutArgs()[number]),
                     [&](const Read &read) {
                       return findWrite(algebra, writes, read.box);
                     }))
      inPlace.insert(number);
  }
  return true;
}

llvm::Error PairedFusion::reserve(FusionBudget &budget) {
  TileCounter bytes;
  bytes.addContents(producer);
  for (auto [number, flow] : llvm::enumerate(flows))
    if (flow.outsideUses.empty() && !inPlace.contains(number))
      for (const Write &write : getWrites(algebra, producer, number))
        bytes.addTemporary(algebra, consumer, write.box,
                           getElementTypeOrSelf(producer.getResult(number)));
  return budget.reserve(consumer, bytes.total, producer);
}

void PairedFusion::moveResult(RewriterBase &rewriter, unsigned number) {
  const Flow &flow = flows[number];
  Value result = producer.getResult(number),
        init = producer.getOutputs()[number];
  Value shared = producer.getRegionOutArgs()[number];
  for (unsigned destination : flow.destinations)
    rewriter.modifyOpInPlace(
        consumer, [&] { consumer.getOutputsMutable()[destination].set(init); });
  eraseIdleUsers(rewriter, result);

  if (inPlace.contains(number)) {
    rewriter.replaceAllUsesWith(
        shared, consumer.getRegionOutArgs()[flow.destinations.front()]);
  } else if (flow.outsideUses.empty()) {
    readInitDirectly(rewriter, producer, number);
  } else {
    consumer = appendResults(rewriter, consumer, init);
    Block *inserts = consumer.getTerminator().getBody();
    for (Operation &op :
         llvm::make_early_inc_range(producer.getTerminator().getYieldingOps()))
      if (cast<tensor::ParallelInsertSliceOp>(op).getDest() == shared)
        rewriter.moveOpBefore(&op, inserts, inserts->end());
    rewriter.replaceAllUsesWith(shared, consumer.getRegionOutArgs().back());
    rewriter.replaceAllUsesWith(result, consumer.getResults().back());
  }
}

scf::ForallOp PairedFusion::operator()(RewriterBase &rewriter) {
  OpBuilder::InsertionGuard guard(rewriter);
  TileBuilder tiles(rewriter, algebra, producer.getLoc());
  for (const auto &[read, write] : matches)
    tiles.redirect(read, write.getTile());
  for (unsigned number : llvm::seq<unsigned>(flows.size()))
    moveResult(rewriter, number);

  Operation *first = &consumer.getBody()->front();
  rewriter.setInsertionPoint(first);
  SmallVector<Value> values;
  for (auto [dim, expr] : llvm::enumerate(inductionVars))
    values.push_back(counters.contains(dim)
                         ? tiles.createInductionVar(
                               algebra.read(producer.getMixedLowerBound()[dim]),
                               counters.at(dim),
                               algebra.read(producer.getMixedStep()[dim]))
                         : algebra.buildValue(rewriter, tiles.loc, expr));
  inlineBody(rewriter, producer, first, values);
  return consumer;
}

llvm::Expected<ForallEdit> rota::planPairedFusion(const LoopPair &pair,
                                                  FusionBudget &budget) {
  // Which thread runs an iteration decides how it meets memory. So only a
  // result that would otherwise be lost is worth going against the mappings.
  bool mayRemap = getWorker(pair.consumer) != Worker::Thread ||
                  llvm::any_of(pair.flows, [](const Flow &flow) {
                    return !flow.outsideUses.empty();
                  });
  auto getOrder = [](scf::ForallOp loop, bool followsMapping) {
    return followsMapping && getWorker(loop)
               ? getDimensionOrder(loop)
               : llvm::to_vector_of<unsigned>(llvm::seq(loop.getRank()));
  };
  for (bool followsMapping : {true, false}) {
    PairedFusion fusion(pair);
    if ((!followsMapping && !mayRemap) ||
        !fusion.pairIterations(getOrder(pair.producer, followsMapping),
                               getOrder(pair.consumer, followsMapping)) ||
        !fusion.matchTiles())
      continue;
    if (llvm::Error refusal = fusion.reserve(budget))
      return refusal;
    return std::move(fusion);
  }
  return nullptr;
}
