//===- ResultBuffers.cpp - Results in the caller's buffers ----------------===//

#include "ResultBuffers.h"

#include "rota/Transforms/Finish/DenseView.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Bufferization/Transforms/BufferViewFlowAnalysis.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/MemRef/Utils/MemRefUtils.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

using namespace rota;

/// Whether `value` holds all the elements of the buffer that it came from, in
/// the same order.
static bool isWholeBuffer(Value value) {
  Operation *op = value.getDefiningOp();
  if (!op) {
    Block *block = value.getParentBlock();
    return isa<RegionBranchOpInterface>(block->getParentOp());
  }
  if (auto subview = dyn_cast<memref::SubViewOp>(op))
    return subview.getSourceType().hasStaticShape() &&
           memref::isStaticShapeAndContiguousRowMajor(subview.getType()) &&
           subview.getSourceType().getNumElements() ==
               subview.getType().getNumElements();
  return isa<memref::CastOp, memref::CollapseShapeOp, memref::ExpandShapeOp,
             memref::ReshapeOp, arith::SelectOp, RegionBranchOpInterface>(op);
}

static bool runsAtMostOnce(Operation *op) {
  for (; !isa<func::FuncOp>(op); op = op->getParentOp())
    if (isa<LoopLikeOpInterface>(op) || !op->getBlock()->isEntryBlock())
      return false;
  return true;
}

static bool isFreed(memref::AllocOp alloc,
                    const BufferViewFlowAnalysis &views) {
  return llvm::any_of(views.resolve(alloc), [](Value alias) {
    return llvm::any_of(
        alias.getUsers(),
        llvm::IsaPred<memref::DeallocOp, bufferization::DeallocOp>);
  });
}

/// Returns the allocations behind `result` if exactly one of them runs in each
/// call, and the result is all of it. Otherwise returns none.
static SmallVector<memref::AllocOp>
findAllocations(Value result, const BufferViewFlowAnalysis &views) {
  SmallVector<memref::AllocOp> allocs;
  for (Value origin : views.resolveReverse(result)) {
    if (!isa<BaseMemRefType>(origin.getType()))
      continue;
    auto alloc = origin.getDefiningOp<memref::AllocOp>();
    if (!alloc) {
      if (!isWholeBuffer(origin))
        return {};
      continue;
    }
    auto excludes = [&](memref::AllocOp other) {
      return insideMutuallyExclusiveRegions(alloc, other);
    };
    if (!alloc.getType().getLayout().isIdentity() ||
        alloc.getType().getMemorySpace() || !runsAtMostOnce(alloc) ||
        isFreed(alloc, views) || !llvm::all_of(allocs, excludes))
      return {};
    allocs.push_back(alloc);
  }
  return allocs;
}

void rota::passResultBuffers(func::FuncOp function) {
  SmallVector<func::ReturnOp> returns(function.getOps<func::ReturnOp>());
  BufferViewFlowAnalysis views(function);
  BitVector passed(function.getNumResults());
  llvm::MapVector<memref::AllocOp, Value> replacements;
  IRRewriter rewriter(function);

  for (auto [index, type] : llvm::enumerate(function.getResultTypes())) {
    auto shaped = dyn_cast<MemRefType>(type);
    if (!shaped)
      continue;
    passed.set(index);
    unsigned position = function.getNumArguments();
    (void)function.insertArgument(
        position, MemRefType::get(shaped.getShape(), shaped.getElementType()),
        /*argAttrs=*/nullptr, function.getLoc());
    Value buffer = function.getArgument(position);

    for (func::ReturnOp op : returns) {
      Value result = op.getOperand(index);
      SmallVector<memref::AllocOp> allocs;
      if (returns.size() == 1)
        allocs = findAllocations(result, views);
      if (allocs.empty() || llvm::any_of(allocs, [&](memref::AllocOp alloc) {
            return replacements.contains(alloc);
          })) {
        rewriter.setInsertionPoint(op);
        memref::CopyOp::create(rewriter, op.getLoc(), result, buffer);
        continue;
      }
      for (memref::AllocOp alloc : allocs)
        replacements[alloc] = buffer;
    }
  }

  for (auto [alloc, buffer] : replacements) {
    rewriter.setInsertionPoint(alloc);
    Value view = buffer.getType() == alloc.getType()
                     ? buffer
                     : createDenseView(rewriter, alloc.getLoc(), buffer,
                                       alloc.getType(), alloc.getMixedSizes());
    rewriter.replaceOp(alloc, view);
  }
  for (func::ReturnOp op : returns)
    op->eraseOperands(passed);
  (void)function.eraseResults(passed);
}
