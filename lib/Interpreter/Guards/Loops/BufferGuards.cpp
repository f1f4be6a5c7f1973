//===- BufferGuards.cpp - Guards of ops that copy a buffer ----------------===//
//
// Hoisting keeps elements in registers, and multibuffering in several buffers.
// Both go wrong if one access then misses what another wrote.
//
//===----------------------------------------------------------------------===//

#include "../GuardSet.h"
#include "../Witness/Scratch.h"
#include "Reordering.h"

#include "mlir/Dialect/Linalg/TransformOps/LinalgTransformOps.h"
#include "mlir/Dialect/Linalg/Transforms/Hoisting.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/MemRef/TransformOps/MemRefTransformOps.h"
#include "llvm/ADT/MapVector.h"

using namespace rota;
using transform::TransformState;

//===----------------------------------------------------------------------===//
// Hoisting
//===----------------------------------------------------------------------===//

static SmallVector<Operation *> getLoopsAround(Operation *op) {
  SmallVector<Operation *> loops;
  for (op = op->getParentOp(); op; op = op->getParentOp())
    if (isa<LoopLikeOpInterface>(op))
      loops.push_back(op);
  return loops;
}

/// For each loop, the transfers that stock hoists out of it, as a copy shows.
static llvm::MapVector<Operation *, SmallPtrSet<Operation *, 4>>
findHoistedTransfers(Operation *function, bool verifiesTrips) {
  Scratch scratch(function->getContext());
  IRMapping copies;
  Operation *copy = scratch.rewriter.clone(*function, copies);
  function->walk([&](VectorTransferOpInterface transfer) {
    copies.lookup(transfer.getOperation())
        ->setLoc(OpaqueLoc::get(transfer.getOperation(), copy->getContext()));
  });
  linalg::hoistRedundantVectorTransfers(copy, verifiesTrips);

  llvm::MapVector<Operation *, SmallPtrSet<Operation *, 4>> hoisted;
  copy->walk([&](VectorTransferOpInterface moved) {
    auto *original =
        OpaqueLoc::getUnderlyingLocation<Operation *>(moved.getLoc());
    SmallVector<Operation *> loops = getLoopsAround(original);
    for (Operation *loop :
         ArrayRef(loops).drop_back(getLoopsAround(moved).size()))
      hoisted[loop].insert(original);
  });
  return hoisted;
}

/// Stock follows views, but not a memref that is chosen at run time.
static bool choosesMemrefs(Operation *function) {
  return function
      ->walk([](Operation *op) {
        bool chooses =
            isa<arith::SelectOp, RegionBranchOpInterface>(op) &&
            llvm::any_of(op->getResultTypes(), llvm::IsaPred<MemRefType>);
        return chooses ? WalkResult::interrupt() : WalkResult::advance();
      })
      .wasInterrupted();
}

static llvm::Error
checkHoisting(transform::HoistRedundantVectorTransfersOp step,
              TransformState &state) {
  for (Operation *function : state.getPayloadOps(step.getTarget())) {
    if (!isa<func::FuncOp>(function) || !choosesMemrefs(function))
      continue;
    for (auto &[loop, transfers] :
         findHoistedTransfers(function, step.getVerifyNonZeroTrip())) {
      auto getCopy = [&](const Access &access) -> int64_t {
        return transfers.contains(access.getOp());
      };
      Reordering hoisting = {
          .getCopy = getCopy,
          .cause = "since the loop also reaches it through another memref",
          .remedy =
              "hoisting needs the transfers to be the loop's only accesses "
              "to their elements"};
      if (llvm::Error refusal =
              checkTraces(loop, /*triesElements=*/true,
                          [&](const AccessTrace &trace, Scenario &) {
                            return checkReordering(trace, loop, hoisting);
                          }))
        return refusal;
    }
  }
  return llvm::Error::success();
}

//===----------------------------------------------------------------------===//
// Multibuffering
//===----------------------------------------------------------------------===//

/// The loop whose iterations take turns with the copies of `buffer`, or null.
static Operation *findRotatingLoop(Value buffer) {
  auto users = llvm::filter_to_vector(buffer.getUsers(), [](Operation *user) {
    return !isa<memref::DeallocOp>(user);
  });
  for (Operation *user : users) {
    Operation *loop = user->getParentOfType<LoopLikeOpInterface>();
    if (loop && llvm::all_of(users, [&](Operation *other) {
          return loop->isProperAncestor(other);
        }))
      return loop;
  }
  return nullptr;
}

static llvm::Error checkMultibuffering(transform::MemRefMultiBufferOp step,
                                       TransformState &state) {
  if (!step.getSkipAnalysis())
    return llvm::Error::success();
  for (Operation *allocation : state.getPayloadOps(step.getTarget())) {
    Value buffer = allocation->getResult(0);
    Operation *loop = findRotatingLoop(buffer);
    if (!loop)
      continue;
    auto getCopy = [&](const Access &access) -> int64_t {
      return access.buffer == buffer
                 ? access.frames.front().iteration % step.getFactor()
                 : 0;
    };
    Reordering rotation = {
        .getCopy = getCopy,
        // A partial tile may be read with what an earlier one left around it.
        .allowsStaleLanes = true,
        .cause = "since an earlier iteration wrote it, into another copy",
        .remedy = "skip_analysis needs each iteration to write all that it "
                  "reads of the buffer"};
    if (llvm::Error refusal =
            checkTraces(loop, /*triesElements=*/false,
                        [&](const AccessTrace &trace, Scenario &) {
                          return checkReordering(trace, loop, rotation);
                        }))
      return refusal;
  }
  return llvm::Error::success();
}

void rota::addBufferGuards(GuardSet &guards) {
  guards.add("hoist the transfers", checkHoisting);
  guards.add("multibuffer", checkMultibuffering);
}
