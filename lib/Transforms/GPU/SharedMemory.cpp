//===- SharedMemory.cpp - One arena a kernel ------------------------------===//
//
// Lifetimes are measured in the innermost block that holds every allocation and
// that all threads run together. Buffers whose lifetimes do not meet may share
// bytes, at the price of a barrier between them.
//
//===----------------------------------------------------------------------===//

#include "rota/Transforms/GPU/SharedMemory.h"

#include "TeamBuffers.h"
#include "rota/Transforms/GPU/Team.h"

#include "mlir/Dialect/Bufferization/Transforms/BufferViewFlowAnalysis.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace rota;
using Slot = ArenaPlan::Slot;

/// The widest access, and what the arena itself is aligned to.
static constexpr int64_t kMinAlignment = 16, kArenaAlignment = 1024;

static int64_t getAlignment(Operation *allocation) {
  auto stated = allocation->getAttrOfType<IntegerAttr>("alignment");
  return std::max(kMinAlignment, stated ? stated.getInt() : 0);
}

static Block *findCommonBlock(gpu::LaunchOp launch, ArrayRef<Value> buffers) {
  Block *block = &launch.getBody().front();
  while (true) {
    auto *outer =
        block->findAncestorOpInBlock(*buffers.front().getDefiningOp());
    if (!isa_and_present<scf::ForOp, scf::IfOp>(outer) ||
        hasDivergentControl(outer) ||
        llvm::any_of(outer->getResultTypes(), llvm::IsaPred<BaseMemRefType>))
      return block;
    Block *inner = &outer->getRegion(0).front();
    if (!llvm::all_of(buffers, [&](Value buffer) {
          return inner->findAncestorOpInBlock(*buffer.getDefiningOp());
        }))
      return block;
    block = inner;
  }
}

/// A buffer that cannot be followed lives for the whole block.
static void measureLifetime(Slot &slot, Block *block,
                            const BufferViewFlowAnalysis &views) {
  auto extendTo = [&](Operation *op) {
    if (!slot.first || op->isBeforeInBlock(slot.first))
      slot.first = op;
    if (!slot.last || slot.last->isBeforeInBlock(op))
      slot.last = op;
  };
  for (Value view : views.resolve(slot.allocation->getResult(0)))
    for (Operation *user : view.getUsers()) {
      if (isa<ViewLikeOpInterface, memref::DeallocOp, memref::DimOp>(user))
        continue;
      Operation *op = block->findAncestorOpInBlock(*user);
      if (op && !isCollective(user) && accesses(user, view)) {
        extendTo(op);
      } else {
        extendTo(&block->front());
        extendTo(&block->back());
      }
    }
}

static bool areLiveTogether(const Slot &a, const Slot &b) {
  return a.first && b.first && !a.last->isBeforeInBlock(b.first) &&
         !b.last->isBeforeInBlock(a.first);
}

static bool shareBytes(const Slot &a, const Slot &b) {
  return a.offset < b.offset + b.bytes && b.offset < a.offset + a.bytes;
}

/// First fit: the largest first, and then in the order of their offsets so far.
/// Returns the end of the last slot.
static int64_t place(MutableArrayRef<Slot> slots, int64_t start) {
  llvm::sort(slots, [](const Slot &a, const Slot &b) {
    return std::pair(-a.bytes, a.offset) < std::pair(-b.bytes, b.offset);
  });
  int64_t end = start;
  for (auto [index, slot] : llvm::enumerate(slots)) {
    ArrayRef<Slot> placed = slots.take_front(index);
    for (int64_t from = start;;) {
      slot.offset = llvm::alignTo(from, getAlignment(slot.allocation));
      const Slot *clash = llvm::find_if(placed, [&](const Slot &other) {
        return areLiveTogether(slot, other) && shareBytes(slot, other);
      });
      if (clash == placed.end())
        break;
      from = clash->offset + clash->bytes;
    }
    end = std::max(end, slot.offset + slot.bytes);
  }
  return end;
}

llvm::Expected<ArenaPlan> rota::planArena(gpu::LaunchOp launch, int64_t limit) {
  SmallVector<Value> buffers;
  launch.walk([&](Operation *op) {
    if (isa<memref::AllocOp, memref::AllocaOp>(op) &&
        isInSharedMemory(op->getResult(0).getType()))
      buffers.push_back(op->getResult(0));
  });
  Value stated = launch.getDynamicSharedMemorySize();
  std::optional<int64_t> start = stated ? getConstantIntValue(stated) : 0;
  ArenaPlan plan{launch, {}, start.value_or(0)};
  if (buffers.empty())
    return plan;
  if (!start)
    return refuse(launch.getLoc(), "the launch already asks for shared memory "
                                   "of a size that is not constant");

  Block *block = findCommonBlock(launch, buffers);
  BufferViewFlowAnalysis views(launch);
  for (Value buffer : buffers) {
    Operation *allocation = buffer.getDefiningOp();
    std::optional<int64_t> bytes = getMaxBytes(allocation);
    if (!bytes)
      return refuse(buffer.getLoc(), "a buffer in shared memory needs a dense "
                                     "layout and a constant bound on its size");
    if (getAlignment(allocation) > kArenaAlignment)
      return refuse(buffer.getLoc(), "the buffer's alignment is too large",
                    "the limit is " + Twine(kArenaAlignment) + " bytes");
    plan.slots.push_back({allocation, plan.bytes, *bytes, nullptr, nullptr});
    plan.bytes += *bytes;
    measureLifetime(plan.slots.back(), block, views);
  }

  plan.bytes = place(plan.slots, *start);
  if (plan.bytes > limit)
    return refuse(plan.slots.front().allocation->getLoc(),
                  "the kernel needs " + Twine(plan.bytes) +
                      " bytes of shared memory, of which this buffer takes " +
                      Twine(plan.slots.front().bytes),
                  "the chip's limit is " + Twine(limit) + " bytes a block");
  return plan;
}

/// Whether a barrier stands after `begin` and before `end`, in one block.
static bool hasBarrierBetween(Block::iterator begin, Block::iterator end) {
  return std::any_of(begin, end,
                     [](Operation &op) { return isa<gpu::BarrierOp>(op); });
}

static void separateTenants(RewriterBase &rewriter, const Slot &earlier,
                            const Slot &later) {
  auto separate = [&](Operation *op) {
    rewriter.setInsertionPoint(op);
    gpu::BarrierOp::create(rewriter, op->getLoc());
  };
  if (!hasBarrierBetween(earlier.last->getIterator(),
                         later.first->getIterator()))
    separate(later.first);

  // In a loop, the earlier one also follows the later one.
  Block *block = earlier.first->getBlock();
  if (!isa<gpu::LaunchOp>(block->getParentOp()) &&
      !hasBarrierBetween(later.last->getIterator(), block->end()) &&
      !hasBarrierBetween(block->begin(), earlier.first->getIterator()))
    separate(earlier.first);
}

void rota::createArena(RewriterBase &rewriter, const ArenaPlan &plan) {
  if (plan.slots.empty())
    return;
  OpBuilder::InsertionGuard guard(rewriter);
  for (const Slot &a : plan.slots)
    for (const Slot &b : plan.slots)
      if (a.first && b.first && shareBytes(a, b) &&
          a.last->isBeforeInBlock(b.first))
        separateTenants(rewriter, a, b);

  gpu::LaunchOp launch = plan.launch;
  rewriter.setInsertionPoint(launch);
  Value bytes =
      arith::ConstantIntOp::create(rewriter, launch.getLoc(), plan.bytes,
                                   /*width=*/32);
  rewriter.modifyOpInPlace(launch, [&] {
    launch.getDynamicSharedMemorySizeMutable().assign(bytes);
  });

  Attribute space = getSharedMemorySpace(rewriter.getContext());
  rewriter.setInsertionPointToStart(&launch.getBody().front());
  Value arena = gpu::DynamicSharedMemoryOp::create(
      rewriter, launch.getLoc(),
      MemRefType::get({ShapedType::kDynamic}, rewriter.getI8Type(), AffineMap(),
                      space));
  for (const Slot &slot : plan.slots) {
    Value old = slot.allocation->getResult(0);
    auto type = cast<MemRefType>(old.getType());
    rewriter.setInsertionPoint(slot.allocation);
    Value base = arena;
    if (type.getMemorySpace() != space)
      base = memref::MemorySpaceCastOp::create(
          rewriter, old.getLoc(),
          MemRefType(MemRefType::Builder(cast<MemRefType>(arena.getType()))
                         .setMemorySpace(type.getMemorySpace())),
          arena);
    Value offset =
        arith::ConstantIndexOp::create(rewriter, old.getLoc(), slot.offset);
    eraseDeallocations(rewriter, old);
    rewriter.replaceAllUsesWith(
        old, memref::ViewOp::create(rewriter, old.getLoc(), type, base, offset,
                                    slot.allocation->getOperands()));
    rewriter.eraseOp(slot.allocation);
  }
}
