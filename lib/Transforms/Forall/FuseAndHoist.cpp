//===- FuseAndHoist.cpp - To a fixed point --------------------------------===//
//
// A round visits each block once, from the inside out. Within a block,
// consumers join their loops from the top down, and producers from the bottom
// up. Each op thus moves straight to its last place, which keeps a round
// linear.
//
//===----------------------------------------------------------------------===//

#include "rota/Transforms/Forall/FuseAndHoist.h"

#include "Views.h"
#include "rota/Dialect/CollectiveOps.h"
#include "rota/Dialect/RelayoutOps.h"
#include "rota/Transforms/Forall/Fusion.h"
#include "rota/Transforms/GPU/Mapping.h"

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace rota;

namespace {
struct Rewrite {
  llvm::StringLiteral name, request;
};

constexpr Rewrite kFuseForall{"fuse_forall", "fuse this loop into a later one"};
constexpr Rewrite kHoist{"hoist_forall", "hoist this loop"};
constexpr Rewrite kFuseProducer{"fuse_producer",
                                "fuse this op into a later loop"};
constexpr Rewrite kFuseConsumer{"fuse_consumer",
                                "fuse this op into an earlier loop"};
constexpr Rewrite kMergeLanes{"merge_lanes", "merge this loop with its lanes"};
constexpr std::array kRewriteNames = {kFuseForall.name, kHoist.name,
                                      kFuseProducer.name, kFuseConsumer.name,
                                      kMergeLanes.name};

class Driver {
public:
  Driver(RewriterBase &rewriter, const Target &target,
         const FuseAndHoistOptions &options)
      : rewriter(rewriter), target(target), options(options) {}

  void run(Operation *scope);

private:
  /// Returns the loop that the edit leaves, or null.
  scf::ForallOp attempt(const Rewrite &rewrite, Operation *subject,
                        function_ref<llvm::Expected<ForallEdit>()> plan);
  void visitRegions(Operation *op);
  Operation *restructure(Operation *op);
  void fuseConsumers(Block &block);
  void fuseProducers(Block &block);
  void fuseInits(scf::ForallOp loop, FusionBudget &budget);

  FusionBudget createBudget() const { return {target, options.maxRecompute}; }

  RewriterBase &rewriter;
  const Target &target;
  const FuseAndHoistOptions &options;
  unsigned edits = 0;
  std::vector<Diagnostic> remarks;
};
} // namespace

//===----------------------------------------------------------------------===//
// Which fusions are worth trying
//===----------------------------------------------------------------------===//

/// A copy into a buffer of its own is there to be made once.
static bool stages(DestinationStyleOpInterface op) {
  return !isa<linalg::FillOp>(op) &&
         llvm::any_of(op.getDpsInits(), [](Value v) {
           while (auto slice = v.getDefiningOp<tensor::ExtractSliceOp>())
             v = slice.getSource();
           return v.getDefiningOp<bufferization::AllocTensorOp>();
         });
}

static bool isCheap(Operation *op) {
  auto structured = dyn_cast<linalg::LinalgOp>(op);
  if (isa<GatherOp>(op) ||
      (structured && structured.getNumReductionLoops() == 0))
    return !stages(cast<DestinationStyleOpInterface>(op));
  return isa<tensor::PadOp>(op);
}

/// The ops of `block` that read `op`, or hold one that does.
static void collectReaders(Operation *op, Block *block, bool skipsViews,
                           SetVector<Operation *> &readers) {
  for (Value result : op->getResults())
    for (OpOperand *use : getReaders(result)) {
      Operation *reader = block->findAncestorOpInBlock(*use->getOwner());
      if (skipsViews && reader && isView(reader))
        collectReaders(reader, block, skipsViews, readers);
      else
        readers.insert(reader);
    }
}

static SetVector<Operation *> findReaders(Operation *op, bool skipsViews) {
  SetVector<Operation *> readers;
  collectReaders(op, op->getBlock(), skipsViews, readers);
  return readers;
}

/// The loop that is the only reader of `op`, if `op` leads back to cheap work.
static scf::ForallOp findLoopToJoin(Operation *op) {
  Operation *root = op;
  while (root && isView(root))
    root = root->getOperand(0).getDefiningOp();
  if (!root || root->getBlock() != op->getBlock() || !isCheap(root))
    return nullptr;
  // Every thread would compute all of a collective's init.
  if (llvm::any_of(op->getUsers(), llvm::IsaPred<CollectiveOp>))
    return nullptr;
  SetVector<Operation *> readers = findReaders(root, /*skipsViews=*/true);
  // If the op stayed for another reader, CSE could undo the fusion.
  if (readers.size() != 1 || findReaders(op, /*skipsViews=*/false) != readers)
    return nullptr;
  return dyn_cast_if_present<scf::ForallOp>(readers.front());
}

static scf::ForallOp findFirstConsumer(scf::ForallOp producer) {
  Operation *first = nullptr;
  for (Operation *reader : findReaders(producer, /*skipsViews=*/true))
    if (isa_and_present<scf::ForallOp>(reader) &&
        (!first || reader->isBeforeInBlock(first)))
      first = reader;
  return cast_if_present<scf::ForallOp>(first);
}

static bool isEpilogue(OpOperand &use) {
  Operation *op = use.getOwner();
  if (op->getBlock() != use.get().getParentBlock())
    return false;
  if (auto structured = dyn_cast<linalg::LinalgOp>(op))
    return isCheap(op) &&
           structured.getMatchingIndexingMap(&use).isPermutation();
  // A loop that reads the slice would do better with the unclipped tiles.
  return isReshape(op) ||
         (isa<tensor::ExtractSliceOp>(op) &&
          getReaders(use.get()).size() == 1 &&
          llvm::none_of(findReaders(op, /*skipsViews=*/true),
                        llvm::IsaAndPresentPred<scf::ForallOp>));
}

//===----------------------------------------------------------------------===//
// Rounds
//===----------------------------------------------------------------------===//

scf::ForallOp Driver::attempt(const Rewrite &rewrite, Operation *subject,
                              function_ref<llvm::Expected<ForallEdit>()> plan) {
  if (llvm::is_contained(options.skipped, rewrite.name))
    return nullptr;
  llvm::Expected<ForallEdit> edit = plan();
  if (edit) {
    ++edits;
    return (*edit)(rewriter);
  }
  llvm::handleAllErrors(edit.takeError(), [&](const Refusal &refusal) {
    if (!options.explains)
      return;
    Diagnostic &remark =
        remarks.emplace_back(subject->getLoc(), DiagnosticSeverity::Remark);
    remark << "cannot " + rewrite.request + ": " + refusal.reason;
    if (refusal.place != subject->getLoc())
      remark.attachNote(refusal.place) << "refused because of this";
    if (!refusal.remedy.empty())
      remark.attachNote() << Twine(refusal.remedy);
  });
  return nullptr;
}

void Driver::fuseConsumers(Block &block) {
  FusionBudget budget = createBudget();
  auto fuseOne = [&](scf::ForallOp loop) -> scf::ForallOp {
    for (Value result : loop.getResults())
      for (OpOperand *use : getReaders(result))
        if (Operation *op = use->getOwner(); isEpilogue(*use))
          if (scf::ForallOp fused = attempt(kFuseConsumer, op, [&] {
                return planConsumerFusion(loop, op, budget);
              }))
            return fused;
    return nullptr;
  };
  for (Operation *op = &block.front(); op; op = op->getNextNode())
    if (auto loop = dyn_cast<scf::ForallOp>(op))
      while ((loop = fuseOne(loop))) {
        op = loop;
        // What is left over would pile up between the loop and its consumers.
        while (isOpTriviallyDead(op->getNextNode()))
          rewriter.eraseOp(op->getNextNode());
      }
}

void Driver::fuseInits(scf::ForallOp loop, FusionBudget &budget) {
  for (OpOperand &init : loop.getOutputsMutable()) {
    Operation *op = nullptr;
    do
      op = init.get().getDefiningOp();
    while (isa_and_present<linalg::LinalgOp, GatherOp>(op) &&
           (isa<linalg::FillOp>(op) || findLoopToJoin(op) == loop) &&
           attempt(kFuseProducer, op,
                   [&] { return planProducerFusion(op, loop, budget); }));
  }
}

void Driver::fuseProducers(Block &block) {
  FusionBudget budget = createBudget();
  // The nearest later loops. A body outlasts its loop's replacements.
  constexpr size_t kMaxSiblings = 8;
  SmallVector<Block *> later;
  for (Operation *op = &block.back(), *previous = nullptr; op; op = previous) {
    auto loop = dyn_cast<scf::ForallOp>(op);
    if (loop)
      fuseInits(loop, budget);
    previous = op->getPrevNode();
    if (!loop) {
      scf::ForallOp reader = findLoopToJoin(op);
      if (reader && !(isa<linalg::LinalgOp, GatherOp>(op) &&
                      llvm::is_contained(op->getUsers(), reader)))
        attempt(kFuseProducer, op,
                [&] { return planProducerFusion(op, reader, budget); });
      continue;
    }

    auto fuseInto = [&](scf::ForallOp consumer) {
      return attempt(kFuseForall, loop,
                     [&] { return planForallFusion(loop, consumer, budget); });
    };
    if (scf::ForallOp consumer = findFirstConsumer(loop)) {
      if (fuseInto(consumer))
        continue;
    } else if (isa<scf::ForOp>(block.getParentOp()) &&
               llvm::any_of(
                   llvm::reverse(ArrayRef(later).take_back(kMaxSiblings)),
                   [&](Block *body) {
                     return fuseInto(cast<scf::ForallOp>(body->getParentOp()));
                   })) {
      // Independent loops should leave their serial loop together.
      continue;
    }
    later.push_back(loop.getBody());
  }
}

/// Hoists a loop out of `op`, or merges it with its lanes. Returns the op after
/// which to go on.
Operation *Driver::restructure(Operation *op) {
  if (getWorker(op) == Worker::Warp)
    if (scf::ForallOp threads = attempt(kMergeLanes, op, [&] {
          return planLaneMerge(cast<scf::ForallOp>(op));
        }))
      return threads;
  auto serial = dyn_cast<scf::ForOp>(op);
  if (!serial)
    return op;
  FusionBudget budget = createBudget();
  for (scf::ForallOp loop : serial.getBody()->getOps<scf::ForallOp>())
    if (scf::ForallOp hoisted =
            attempt(kHoist, loop, [&] { return planHoist(loop, budget); }))
      return hoisted;
  return op;
}

void Driver::visitRegions(Operation *parent) {
  for (Region &region : parent->getRegions())
    for (Block &block : region) {
      if (block.empty())
        continue;
      for (Operation *op = &block.front(); op; op = op->getNextNode()) {
        visitRegions(op);
        op = restructure(op);
      }
      for (unsigned before = edits + 1; before != edits;) {
        before = edits;
        fuseConsumers(block);
        fuseProducers(block);
      }
    }
}

/// Each analysis follows a size back to its origin. Through a long chain of
/// queries that would take quadratic time, so those are answered once.
static void shortenSizeChains(RewriterBase &rewriter, Operation *scope) {
  constexpr size_t kFewQueries = 64;
  SmallVector<tensor::DimOp> queries;
  scope->walk([&](tensor::DimOp query) {
    if (isa<OpResult>(query.getSource()))
      queries.push_back(query);
  });
  if (queries.size() <= kFewQueries)
    return;
  for (tensor::DimOp query : queries)
    if (isSizeQuery(query))
      answerSizeQuery(rewriter, query);
}

void Driver::run(Operation *scope) {
  shortenSizeChains(rewriter, scope);
  while (true) {
    unsigned before = edits;
    remarks.clear();
    visitRegions(scope);
    if (edits == before)
      break;
    cleanUpAfterEdits(rewriter, scope);
  }
  for (Diagnostic &remark : remarks)
    scope->getContext()->getDiagEngine().emit(std::move(remark));
}

llvm::Error rota::checkOptions(Location loc,
                               const FuseAndHoistOptions &options) {
  for (StringRef name : options.skipped)
    if (!llvm::is_contained(kRewriteNames, name))
      return refuse(loc, "there is no rewrite '" + name + "' to skip",
                    "the rewrites are " + llvm::join(kRewriteNames, ", "));
  if (options.maxRecompute < 0)
    return refuse(loc, "max_recompute is negative", "0 sets no limit");
  return llvm::Error::success();
}

void rota::fuseAndHoist(RewriterBase &rewriter, Operation *scope,
                        const Target &target,
                        const FuseAndHoistOptions &options) {
  Driver(rewriter, target, options).run(scope);
}
