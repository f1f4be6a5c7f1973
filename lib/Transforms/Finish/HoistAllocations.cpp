//===- HoistAllocations.cpp - Allocate once, outside loops ----------------===//

#include "Precompute.h"

#include "rota/Dialect/StreamOps.h"
#include "rota/Dialect/TargetAttr.h"
#include "rota/Transforms/Finish/DenseView.h"
#include "rota/Transforms/Finish/LocalBuffers.h"
#include "rota/Transforms/Passes.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"
#include "llvm/ADT/SetOperations.h"

namespace rota {
#define GEN_PASS_DEF_HOISTALLOCATIONSPASS
#include "rota/Transforms/Passes.h.inc"
} // namespace rota

using namespace rota;

static constexpr int64_t kAlignment = 64;
static constexpr int64_t kMaxStackBufferBytes = 32 << 10;
static constexpr int64_t kMaxFrameBytes = 96 << 10;
/// A constant bound on a size above this is more likely a sentinel than a tile.
static constexpr int64_t kMaxConstantBound = 1 << 16;

/// Whether `op` runs its regions one at a time, on the thread that reaches it.
static bool isSerial(Operation *op) {
  return isa<scf::ForOp, scf::WhileOp, scf::IfOp, scf::IndexSwitchOp,
             scf::ExecuteRegionOp, affine::AffineForOp, affine::AffineIfOp,
             memref::AllocaScopeOp, StreamingOp>(op);
}

static auto isDefinedAbove(Operation *loop) {
  return [loop](Value value) {
    return !loop->isAncestor(value.getParentBlock()->getParentOp());
  };
}

namespace {
/// An upper bound on a size: the least result of `map`.
struct Bound {
  AffineMap map;
  SmallVector<Value> operands;
};
} // namespace

/// Drops the terms of a minimum that vary in `loop`.
static std::optional<Bound> getInvariantTerms(affine::AffineMinOp min,
                                              Operation *loop) {
  AffineMap map = min.getMap();
  auto varies = [&](AffineExpr term) {
    return llvm::any_of(llvm::enumerate(min.getOperands()), [&](auto operand) {
      size_t i = operand.index();
      bool isUsed = i < map.getNumDims()
                        ? term.isFunctionOfDim(i)
                        : term.isFunctionOfSymbol(i - map.getNumDims());
      return isUsed && !canPrecompute(operand.value(), isDefinedAbove(loop));
    });
  };
  SmallVector<AffineExpr> terms(map.getResults());
  llvm::erase_if(terms, varies);
  if (terms.empty())
    return std::nullopt;
  Bound bound = {AffineMap::get(map.getNumDims(), map.getNumSymbols(), terms,
                                map.getContext()),
                 min.getOperands()};
  affine::canonicalizeMapAndOperands(&bound.map, &bound.operands);
  return bound;
}

static std::optional<Bound> findBound(Value size, Operation *loop) {
  Builder builder(loop);
  if (canPrecompute(size, isDefinedAbove(loop)))
    return Bound{builder.getSymbolIdentityMap(), {size}};
  FailureOr<int64_t> constant = ValueBoundsConstraintSet::computeConstantBound(
      presburger::BoundType::UB, size, /*stopCondition=*/nullptr,
      /*closedUB=*/true);
  if (succeeded(constant) && *constant <= kMaxConstantBound)
    return Bound{builder.getConstantAffineMap(*constant), {}};
  if (auto min = size.getDefiningOp<affine::AffineMinOp>())
    return getInvariantTerms(min, loop);
  return std::nullopt;
}

static Value buildBound(OpBuilder &builder, const Bound &bound,
                        Operation *loop) {
  Location loc = loop->getLoc();
  auto operands = llvm::map_to_vector(bound.operands, [&](Value operand) {
    return precompute(builder, operand, isDefinedAbove(loop));
  });
  // The size may be negative where the loop would never have used it.
  return builder.createOrFold<arith::MaxSIOp>(
      loc, builder.createOrFold<affine::AffineMinOp>(loc, bound.map, operands),
      arith::ConstantIndexOp::create(builder, loc, 0));
}

/// Moves `alloc` above `loop` if its sizes have bounds there.
static LogicalResult hoistAbove(RewriterBase &rewriter, memref::AllocOp alloc,
                                memref::DeallocOp dealloc, Operation *loop) {
  SmallVector<Bound> bounds;
  for (Value size : alloc.getDynamicSizes()) {
    std::optional<Bound> bound = findBound(size, loop);
    if (!bound)
      return failure();
    bounds.push_back(*bound);
  }

  Location loc = alloc.getLoc();
  rewriter.setInsertionPoint(loop);
  auto sizes = llvm::map_to_vector(bounds, [&](const Bound &bound) {
    return buildBound(rewriter, bound, loop);
  });
  Value hoisted = memref::AllocOp::create(rewriter, loc, alloc.getType(), sizes,
                                          alloc.getAlignmentAttr());
  rewriter.setInsertionPointAfter(loop);
  memref::DeallocOp::create(rewriter, loc, hoisted);

  rewriter.eraseOp(dealloc);
  rewriter.setInsertionPoint(alloc);
  rewriter.replaceOp(alloc, sizes.empty()
                                ? hoisted
                                : createDenseView(rewriter, loc, hoisted,
                                                  alloc.getType(),
                                                  alloc.getMixedSizes()));
  return success();
}

/// Returns the serial ops around `op`, outermost first.
static SmallVector<Operation *> getSerialAncestors(Operation *op) {
  SmallVector<Operation *> ancestors;
  for (op = op->getParentOp(); isSerial(op); op = op->getParentOp())
    ancestors.insert(ancestors.begin(), op);
  return ancestors;
}

static memref::AllocOp replaceWithAlloc(RewriterBase &rewriter,
                                        memref::AllocaOp alloca) {
  rewriter.setInsertionPoint(alloca);
  return rewriter.replaceOpWithNewOp<memref::AllocOp>(
      alloca, alloca.getType(), alloca.getDynamicSizes(),
      alloca.getSymbolOperands(), alloca.getAlignmentAttr());
}

/// Whether the address of `alloc` goes nowhere, and so never to a GPU.
static bool isOnlyIndexed(memref::AllocOp alloc) {
  return llvm::all_of(alloc->getUsers(),
                      llvm::IsaPred<memref::LoadOp, memref::StoreOp,
                                    memref::DeallocOp, memref::DimOp>);
}

/// Makes `local` an aligned heap buffer that is freed in its block.
static std::pair<memref::AllocOp, memref::DeallocOp>
moveToHeap(RewriterBase &rewriter, const LocalBuffer &local) {
  auto alloc = dyn_cast<memref::AllocOp>(local.allocation);
  if (!alloc)
    alloc =
        replaceWithAlloc(rewriter, cast<memref::AllocaOp>(local.allocation));
  alloc.setAlignment(
      std::max<uint64_t>(alloc.getAlignment().value_or(0), kAlignment));
  if (local.dealloc)
    return {alloc, local.dealloc};
  rewriter.setInsertionPointAfter(
      local.lastUser == local.allocation ? alloc : local.lastUser);
  return {alloc, memref::DeallocOp::create(rewriter, alloc.getLoc(), alloc)};
}

static std::optional<int64_t> getStackBytes(memref::AllocOp alloc) {
  MemRefType type = alloc.getType();
  if (!type.hasStaticShape() || isa<BaseMemRefType>(type.getElementType()))
    return std::nullopt;
  uint64_t bytes = DataLayout().getTypeSize(type.getElementType());
  for (int64_t size : type.getShape())
    bytes = llvm::SaturatingMultiply<uint64_t>(bytes, size);
  if (bytes > kMaxStackBufferBytes)
    return std::nullopt;
  return llvm::alignTo(bytes, kAlignment);
}

/// Returns the functions that both call and are called. They alone can recurse,
/// and so multiply their frames.
static DenseSet<Operation *> findPossiblyRecursive(ModuleOp module) {
  DenseSet<Operation *> callers, callees;
  SymbolTable symbols(module);
  module.walk([&](func::CallOp call) {
    callers.insert(call->getParentOfType<func::FuncOp>());
    callees.insert(symbols.lookup(call.getCallee()));
  });
  llvm::set_intersect(callers, callees);
  return callers;
}

/// A scope must stay one block, so its loops could not become branches.
static void dissolveIfUnused(memref::AllocaScopeOp scope) {
  if (scope.walk([](memref::AllocaOp) { return WalkResult::interrupt(); })
          .wasInterrupted())
    return;
  IRRewriter rewriter(scope);
  Operation *yield = scope.getBody()->getTerminator();
  rewriter.inlineBlockBefore(scope.getBody(), scope);
  rewriter.replaceOp(scope, yield->getOperands());
  rewriter.eraseOp(yield);
}

namespace {
struct HoistAllocations
    : rota::impl::HoistAllocationsPassBase<HoistAllocations> {
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    DenseMap<Operation *, int64_t> frameBytes;
    for (Operation *function : findPossiblyRecursive(getOperation()))
      frameBytes[function] = kMaxFrameBytes;

    bool isForGpu = getTarget(getOperation()).value_or(Target()).isGpu();
    if (isForGpu)
      getOperation().walk(
          [&](memref::AllocaOp op) { replaceWithAlloc(rewriter, op); });

    // A last user may be a later allocation's view, so nothing is erased until
    // every buffer has its dealloc.
    auto buffers = llvm::map_to_vector(
        findLocalBuffers(getOperation()),
        [&](const LocalBuffer &local) { return moveToHeap(rewriter, local); });

    for (auto [alloc, dealloc] : buffers) {
      if (!alloc.getType().getLayout().isIdentity())
        continue;
      SmallVector<Operation *> ancestors = getSerialAncestors(alloc);
      auto function = dyn_cast<func::FuncOp>(
          (ancestors.empty() ? alloc : ancestors.front())->getParentOp());
      std::optional<int64_t> bytes = getStackBytes(alloc);
      if (function && bytes && (!isForGpu || isOnlyIndexed(alloc)) &&
          frameBytes[function] + *bytes < kMaxFrameBytes) {
        frameBytes[function] += *bytes;
        rewriter.eraseOp(dealloc);
        rewriter.setInsertionPointToStart(&function.front());
        rewriter.replaceOpWithNewOp<memref::AllocaOp>(alloc, alloc.getType(),
                                                      alloc.getAlignmentAttr());
        continue;
      }
      for (Operation *ancestor : ancestors)
        if (isa<LoopLikeOpInterface>(ancestor) &&
            succeeded(hoistAbove(rewriter, alloc, dealloc, ancestor)))
          break;
    }
    getOperation().walk(dissolveIfUnused);
  }
};
} // namespace
