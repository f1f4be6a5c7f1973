//===- PlanBuffers.cpp - One buffer for a function's temporaries ----------===//
//
// Temporaries whose lives do not overlap share a slot, which is as large as the
// largest of them. The slots lie one after another. Sizes are summed as floats,
// which are exact for any real size, and cannot wrap.
//
//===----------------------------------------------------------------------===//

#include "Precompute.h"

#include "rota/Dialect/TargetAttr.h"
#include "rota/Transforms/Finish/LocalBuffers.h"
#include "rota/Transforms/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

namespace rota {
#define GEN_PASS_DEF_PLANBUFFERSPASS
#include "rota/Transforms/Passes.h.inc"
} // namespace rota

using namespace rota;

static constexpr int64_t kSlotAlignment = 64;

namespace {
struct Temporary {
  memref::AllocOp alloc;
  memref::DeallocOp dealloc;

  int64_t getElementBytes() const {
    return memref::AllocOp(alloc).getType().getElementTypeBitWidth() / 8;
  }
  /// A dynamic size counts as 1.
  double estimateBytes() const {
    auto bytes = static_cast<double>(getElementBytes());
    for (int64_t size : memref::AllocOp(alloc).getType().getShape())
      bytes *= ShapedType::isStatic(size) ? static_cast<double>(size) : 1;
    return bytes;
  }
};

/// Its members are never live together.
using Slot = SmallVector<Temporary>;
} // namespace

/// Whether `value` is known when its function begins.
static bool isParameter(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  return argument && argument.getOwner()->isEntryBlock();
}

static bool canPlan(memref::AllocOp alloc) {
  MemRefType type = alloc.getType();
  return isa<func::FuncOp>(alloc->getParentOp()) &&
         alloc->getBlock()->isEntryBlock() && type.getLayout().isIdentity() &&
         !type.getMemorySpace() && type.getElementType().isIntOrFloat() &&
         llvm::is_contained({8U, 16U, 32U, 64U},
                            type.getElementTypeBitWidth()) &&
         alloc.getAlignment().value_or(0) <= kSlotAlignment &&
         llvm::all_of(alloc.getDynamicSizes(), [](Value size) {
           return canPrecompute(size, isParameter);
         });
}

/// The largest go first, each to the first slot that is free for its life.
static SmallVector<Slot> assignSlots(ArrayRef<Temporary> temporaries) {
  SmallVector<Temporary> sorted(temporaries);
  llvm::sort(sorted, [](const Temporary &a, const Temporary &b) {
    return a.estimateBytes() != b.estimateBytes()
               ? a.estimateBytes() > b.estimateBytes()
               : a.alloc->isBeforeInBlock(b.alloc);
  });
  SmallVector<Slot> slots;
  for (const Temporary &next : sorted) {
    Slot *free = llvm::find_if(slots, [&](const Slot &slot) {
      return llvm::all_of(slot, [&](const Temporary &other) {
        return other.dealloc->isBeforeInBlock(next.alloc) ||
               next.dealloc->isBeforeInBlock(other.alloc);
      });
    });
    (free == slots.end() ? slots.emplace_back() : *free).push_back(next);
  }
  return slots;
}

static Value buildSlotBytes(ImplicitLocOpBuilder &b, const Slot &slot) {
  // Past what `rota-guard-allocations` lets through, even as a sum.
  constexpr double kTooLarge = 0x1p53;
  auto number = [&](double value) -> Value {
    return arith::ConstantOp::create(b, b.getF64FloatAttr(value));
  };
  Value largest = number(0);
  for (Temporary member : slot) {
    Value bytes = number(member.estimateBytes());
    for (Value size : member.alloc.getDynamicSizes()) {
      size = b.createOrFold<arith::IndexCastOp>(
          b.getI64Type(), precompute(b, size, isParameter));
      bytes = b.createOrFold<arith::MulFOp>(
          bytes, b.createOrFold<arith::UIToFPOp>(b.getF64Type(), size));
    }
    largest = b.createOrFold<arith::MaxNumFOp>(largest, bytes);
  }
  largest = b.createOrFold<arith::MinNumFOp>(largest, number(kTooLarge));
  Value bytes = b.createOrFold<arith::IndexCastOp>(
      b.getIndexType(),
      b.createOrFold<arith::FPToSIOp>(b.getI64Type(), largest));
  Value unit = arith::ConstantIndexOp::create(b, kSlotAlignment);
  return b.createOrFold<arith::MulIOp>(
      b.createOrFold<arith::CeilDivUIOp>(bytes, unit), unit);
}

/// Starts a life where the buffer is first used, which may be far below.
static void sinkToFirstUse(memref::AllocOp alloc) {
  Operation *first = nullptr;
  for (Operation *user : alloc->getUsers()) {
    user = alloc->getBlock()->findAncestorOpInBlock(*user);
    if (!first || user->isBeforeInBlock(first))
      first = user;
  }
  alloc->moveBefore(first);
}

static void planTemporaries(ArrayRef<Temporary> temporaries) {
  for (const Temporary &temporary : temporaries)
    sinkToFirstUse(temporary.alloc);
  SmallVector<Slot> slots = assignSlots(temporaries);

  Block *block = temporaries.front().alloc->getBlock();
  auto b = ImplicitLocOpBuilder::atBlockBegin(
      temporaries.front().alloc->getLoc(), block);
  SmallVector<Value> offsets = {arith::ConstantIndexOp::create(b, 0)};
  for (const Slot &slot : slots)
    offsets.push_back(
        b.createOrFold<arith::AddIOp>(offsets.back(), buildSlotBytes(b, slot)));
  Value buffer = memref::AllocOp::create(
      b, ArrayRef(getAsOpFoldResult(offsets.pop_back_val())), b.getI8Type());
  buffer.getDefiningOp<memref::AllocOp>().setAlignment(kSlotAlignment);
  b.setInsertionPoint(block->getTerminator());
  memref::DeallocOp::create(b, buffer);

  IRRewriter rewriter(b);
  for (auto [slot, offset] : llvm::zip_equal(slots, offsets))
    for (auto [alloc, dealloc] : slot) {
      rewriter.eraseOp(dealloc);
      rewriter.setInsertionPoint(alloc);
      rewriter.replaceOpWithNewOp<memref::ViewOp>(
          alloc, alloc.getType(), buffer, offset, alloc.getDynamicSizes());
    }
}

namespace {
struct PlanBuffers : rota::impl::PlanBuffersPassBase<PlanBuffers> {
  void runOnOperation() override {
    // A GPU's kernels already count on the alignment of their buffers.
    if (getTarget(getOperation()).value_or(Target()).isGpu())
      return;
    llvm::MapVector<Block *, SmallVector<Temporary>> temporaries;
    for (const LocalBuffer &local : findLocalBuffers(getOperation()))
      if (auto alloc = dyn_cast<memref::AllocOp>(local.allocation);
          alloc && local.dealloc && canPlan(alloc))
        temporaries[alloc->getBlock()].push_back({alloc, local.dealloc});
    for (ArrayRef<Temporary> own : llvm::make_second_range(temporaries))
      if (own.size() > 1)
        planTemporaries(own);
  }
};
} // namespace
