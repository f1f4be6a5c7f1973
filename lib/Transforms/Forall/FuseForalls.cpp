//===- FuseForalls.cpp - Choosing how to fuse two foralls -----------------===//

#include "FuseForalls.h"

#include "Effects.h"
#include "LoopResults.h"
#include "Views.h"
#include "rota/Transforms/GPU/Mapping.h"

using namespace rota;

static Flow trace(Value tensor, scf::ForallOp consumer) {
  Flow flow;
  SmallVector<OpOperand *> uses = getReaders(tensor);
  for (size_t next = 0; next < uses.size(); ++next) {
    OpOperand *use = uses[next];
    Operation *user = use->getOwner();
    bool isInside = consumer->isProperAncestor(user);
    if (user == consumer) {
      flow.destinations.push_back(getResultNumber(consumer, use));
      llvm::append_range(uses, getReaders(consumer.getTiedBlockArgument(use)));
    } else if (isView(user) &&
               (isInside ? !isa<tensor::ExtractSliceOp>(user)
                         : user->getBlock() == consumer->getBlock())) {
      Flow viewed = trace(user->getResult(0), consumer);
      viewed.view = user;
      if (viewed.reachesConsumer() && viewed.outsideUses.empty())
        flow.views.push_back(std::move(viewed));
      else
        flow.outsideUses.push_back(use);
    } else {
      (isInside ? flow.readers : flow.outsideUses).push_back(use);
    }
  }
  return flow;
}

static llvm::Error checkMappings(scf::ForallOp producer,
                                 scf::ForallOp consumer) {
  for (scf::ForallOp loop : {producer, consumer})
    if (llvm::Error refusal = checkMapping(loop))
      return refusal;
  auto describe = [](scf::ForallOp loop) {
    return getWorker(loop) ? getName(*getWorker(loop)) : "nothing";
  };
  if (getWorker(producer) != getWorker(consumer))
    return refuse(producer.getLoc(),
                  "the mappings disagree: the producer is mapped to " +
                      describe(producer) + ", and the consumer to " +
                      describe(consumer),
                  "map both to one kind of worker, or merge warps and lanes "
                  "first");
  return llvm::Error::success();
}

/// Whether `b` follows `a` in their block. Upstream would number the whole
/// block anew after most insertions.
static bool precedes(Operation *a, Operation *b) {
  for (Operation *up = a, *down = a; up && down != b;) {
    up = up->getPrevNode();
    down = down->getNextNode();
    if (up == b || !down)
      return false;
  }
  return a != b;
}

static llvm::Error checkOrder(const LoopPair &pair) {
  if (!pair.sharesTensor() && !precedes(pair.producer, pair.consumer))
    return refuse(pair.producer->getLoc(),
                  "the producer does not come before the consumer");
  Block *block = pair.consumer->getBlock();
  for (const Flow &flow : pair.flows)
    for (OpOperand *use : flow.outsideUses)
      if (Operation *user = block->findAncestorOpInBlock(*use->getOwner());
          user && user != &block->back() && !precedes(pair.consumer, user))
        return refuse(use->getOwner()->getLoc(),
                      "an outside use of the producer's result comes before "
                      "the consumer");
  return llvm::Error::success();
}

static void collectDestinations(const Flow &flow,
                                SmallVectorImpl<unsigned> &numbers) {
  llvm::append_range(numbers, flow.destinations);
  for (const Flow &viewed : flow.views)
    collectDestinations(viewed, numbers);
}

/// A slice through which the consumer's iterations see each element once.
static Operation *findPartition(IndexAlgebra &algebra, scf::ForallOp consumer,
                                const Flow &flow) {
  for (OpOperand *use : flow.readers) {
    auto slice = dyn_cast<tensor::ExtractSliceOp>(use->getOwner());
    if (!slice || slice->getParentOp() != consumer)
      continue;
    Coverage coverage =
        getCoverage(algebra, consumer, readBox(algebra, slice), use->get());
    if (coverage.isComplete && coverage.isDisjoint)
      return slice;
  }
  return nullptr;
}

/// Makes what `slice` reads of `tensor` a result of `loop`, for later uses.
static scf::ForallOp passOn(RewriterBase &rewriter, scf::ForallOp loop,
                            tensor::ExtractSliceOp slice,
                            ArrayRef<OpOperand *> uses) {
  OpBuilder::InsertionGuard guard(rewriter);
  IndexAlgebra algebra(loop.getContext());
  TileBuilder tiles(rewriter, algebra, slice.getLoc());
  Tile tile{slice, readBox(algebra, slice), slice.getDroppedDims()};
  rewriter.setInsertionPoint(loop);
  loop =
      appendResults(rewriter, loop, tiles.createEmptyLike(slice.getSource()));
  tiles.addWrite(loop, loop.getNumResults() - 1, tile);
  for (OpOperand *use : uses)
    rewriter.modifyOpInPlace(use->getOwner(),
                             [&] { use->set(loop.getResults().back()); });
  return loop;
}

/// Whether a copy of the producer should serve the outside uses. If they lie in
/// other foralls of a serial loop, each of those can then be hoisted alone.
static bool suitsCopy(const LoopPair &pair) {
  Block *block = pair.producer->getBlock();
  return isa<scf::ForOp>(block->getParentOp()) &&
         llvm::all_of(pair.flows, [&](const Flow &flow) {
           return llvm::all_of(flow.outsideUses, [&](OpOperand *use) {
             return isa<scf::ForallOp>(
                 block->findAncestorOpInBlock(*use->getOwner()));
           });
         });
}

static void serveFromCopy(RewriterBase &rewriter, Operation *producer,
                          ArrayRef<OpOperand *> uses) {
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(producer);
  IRMapping copies;
  rewriter.clone(*producer, copies);
  for (OpOperand *use : uses)
    rewriter.modifyOpInPlace(use->getOwner(),
                             [&] { use->set(copies.lookup(use->get())); });
}

/// For the two ways in which the producer's results exist only within the
/// consumer's iterations.
static llvm::Expected<ForallEdit> planUnpairedFusion(const LoopPair &pair,
                                                     FusionBudget &budget) {
  scf::ForallOp consumer = pair.consumer;
  if (!pair.sharesTensor())
    return refuse(pair.producer->getLoc(),
                  "the loops share no tensor, and differ in their trip counts");

  IndexAlgebra algebra(consumer.getContext());
  SmallVector<unsigned> destinations;
  SmallVector<OpOperand *> copied;
  SmallVector<std::pair<Operation *, SmallVector<OpOperand *>>, 1> passed;
  for (const Flow &flow : pair.flows) {
    collectDestinations(flow, destinations);
    if (suitsCopy(pair))
      llvm::append_range(copied, flow.outsideUses);
    if (flow.outsideUses.empty() || !copied.empty())
      continue;
    passed.emplace_back(findPartition(algebra, consumer, flow),
                        flow.outsideUses);
    if (!passed.back().first)
      return refuse(flow.outsideUses.front()->getOwner()->getLoc(),
                    "an outside use of the producer's result would be lost, "
                    "because the consumer's iterations do not cover the tensor "
                    "exactly once");
  }
  for (unsigned number : destinations)
    if (llvm::Error refusal = checkInitIsOverwritten(algebra, consumer, number))
      return refusal;

  llvm::Expected<ForallEdit> edit = getWorker(consumer) == Worker::Thread
                                        ? planCollectiveFusion(pair, budget)
                                        : planRecomputingFusion(pair, budget);
  if (!edit)
    return edit.takeError();
  return [=, producer = pair.producer,
          edit = std::move(*edit)](RewriterBase &rewriter) mutable {
    if (!copied.empty())
      serveFromCopy(rewriter, producer, copied);
    for (unsigned number : destinations)
      detachInit(rewriter, consumer, number);
    for (auto &[slice, uses] : passed)
      consumer =
          passOn(rewriter, consumer, cast<tensor::ExtractSliceOp>(slice), uses);
    return edit(rewriter);
  };
}

llvm::Expected<ForallEdit> rota::planForallFusion(scf::ForallOp producer,
                                                  scf::ForallOp consumer,
                                                  FusionBudget &budget) {
  if (producer->getBlock() != consumer->getBlock())
    return refuse(consumer.getLoc(), "the loops are not in one block",
                  "hoist the consumer first");
  if (llvm::Error refusal = checkMappings(producer, consumer))
    return refusal;
  if (llvm::Error refusal = checkMovable(producer))
    return refusal;
  if (getWorker(producer) > Worker::Block)
    if (llvm::Error refusal = checkThreadNeutral(producer))
      return refusal;

  LoopPair pair{producer, consumer, {}};
  for (Value result : producer.getResults())
    pair.flows.push_back(trace(result, consumer));
  if (llvm::Error refusal = checkOrder(pair))
    return refusal;
  llvm::Expected<ForallEdit> paired = planPairedFusion(pair, budget);
  if (!paired || *paired)
    return paired;
  return planUnpairedFusion(pair, budget);
}
