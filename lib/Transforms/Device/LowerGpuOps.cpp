//===- LowerGpuOps.cpp - Kernel ops that stock lowering misses ------------===//

#include "MemorySpaces.h"
#include "rota/Transforms/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/GPU/Transforms/Passes.h"
#include "mlir/Dialect/Index/IR/IndexDialect.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"

namespace rota {
#define GEN_PASS_DEF_LOWERGPUOPSPASS
#include "rota/Transforms/Passes.h.inc"
} // namespace rota

using namespace rota;

static constexpr int64_t kLanesInWarp = 32;

/// The code generator takes an empty shared array for the dynamic memory.
static LogicalResult lowerDynamicShared(gpu::DynamicSharedMemoryOp op,
                                        PatternRewriter &rewriter) {
  constexpr llvm::StringLiteral kName = "rota.dynamic_shared";
  auto type = MemRefType::get({0}, rewriter.getI8Type(), AffineMap(),
                              op.getType().getMemorySpace());
  auto module = op->getParentOfType<gpu::GPUModuleOp>();
  if (!module.lookupSymbol(kName)) {
    OpBuilder::InsertionGuard guard(rewriter);
    rewriter.setInsertionPointToStart(module.getBody());
    memref::GlobalOp::create(rewriter, op.getLoc(), kName,
                             rewriter.getStringAttr("private"), type,
                             /*initial_value=*/nullptr, /*constant=*/false,
                             /*alignment=*/nullptr);
  }
  rewriter.replaceOpWithNewOp<memref::CastOp>(
      op, op.getType(),
      memref::GetGlobalOp::create(rewriter, op.getLoc(), type, kName));
  return success();
}

static LogicalResult countWarps(gpu::NumSubgroupsOp op,
                                PatternRewriter &rewriter) {
  ImplicitLocOpBuilder builder(op.getLoc(), rewriter);
  Value threads = gpu::BlockDimOp::create(builder, gpu::Dimension::x);
  for (gpu::Dimension axis : {gpu::Dimension::y, gpu::Dimension::z})
    threads = arith::MulIOp::create(builder, threads,
                                    gpu::BlockDimOp::create(builder, axis));
  rewriter.replaceOpWithNewOp<arith::CeilDivUIOp>(
      op, threads, arith::ConstantIndexOp::create(builder, kLanesInWarp));
  return success();
}

static LogicalResult foldWarpSize(gpu::SubgroupSizeOp op,
                                  PatternRewriter &rewriter) {
  rewriter.replaceOpWithNewOp<arith::ConstantIndexOp>(op, kLanesInWarp);
  return success();
}

/// As a `memcpy`, a copy would go byte by byte.
static LogicalResult copyByElements(memref::CopyOp op,
                                    PatternRewriter &rewriter) {
  if (!llvm::all_of(op->getOperandTypes(), llvm::IsaPred<MemRefType>))
    return failure();
  rewriter.replaceOpWithNewOp<linalg::CopyOp>(op, op.getSource(),
                                              op.getTarget());
  return success();
}

namespace {
struct LowerGpuOps : rota::impl::LowerGpuOpsPassBase<LowerGpuOps> {
  void runOnOperation() override {
    RewritePatternSet patterns(&getContext());
    patterns.add(lowerDynamicShared).add(copyByElements);
    patterns.add(countWarps).add(foldWarpSize);
    populateGpuSubgroupIdPatterns(patterns);
    populateGpuBreakDownSubgroupReducePatterns(
        patterns, /*maxShuffleBitwidth=*/32, /*benefit=*/2);
    populateGpuLowerSubgroupReduceToShufflePatterns(patterns, kLanesInWarp);
    populateGpuLowerClusteredSubgroupReduceToShufflePatterns(patterns,
                                                             kLanesInWarp);
    FrozenRewritePatternSet frozen(std::move(patterns));
    for (auto module : getOperation().getOps<gpu::GPUModuleOp>()) {
      // An op that is left over gets its error after the conversion to LLVM.
      (void)applyPatternsGreedily(module, frozen);
      numberAddressSpaces(module);
    }
  }
};
} // namespace
