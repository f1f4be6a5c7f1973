//===- TileMoves.h - How tiles move -----------------------------*- C++ -*-===//
//
// The checks take a launch that `distributeFragments` has led to. Each rewrite
// replaces its `rota.fetch_tile` or its `rota.store_fragments` ops.
//

#ifndef ROTA_TRANSFORMS_TENSORCORES_TILEMOVES_H
#define ROTA_TRANSFORMS_TENSORCORES_TILEMOVES_H

#include "rota/Target/Target.h"
#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/PatternMatch.h"

namespace rota {

llvm::Error checkCopyPipeline(gpu::LaunchOp launch, int64_t stages,
                              const Target &target);

/// Has each loop start its tiles' `cp.async`s `stages - 1` iterations ahead.
void pipelineCopies(RewriterBase &rewriter, gpu::LaunchOp launch,
                    int64_t stages);

struct TmaRequest {
  int64_t stages;
  /// How many blocks are to share a multiprocessor's registers.
  int64_t residentBlocks;
};

llvm::Error checkTmaPipeline(gpu::LaunchOp launch, const TmaRequest &request,
                             const Target &target);

/// Adds a warpgroup that fetches all tiles with TMA, through rings of buffers.
void pipelineWithTma(RewriterBase &rewriter, gpu::LaunchOp launch,
                     const TmaRequest &request);

llvm::Error checkTmaStores(gpu::LaunchOp launch, int64_t buffers,
                           const Target &target);

/// Has each warp pass its results through `buffers` pieces of shared memory.
void storeWithTma(RewriterBase &rewriter, gpu::LaunchOp launch,
                  int64_t buffers);

/// Refuses such ops where `lowerTileMoves` could not take them.
llvm::Error checkTileMoves(gpu::LaunchOp launch);

/// Lowers those that are left, plainly: a fetch is waited for at once, and a
/// store goes straight from the registers.
void lowerTileMoves(RewriterBase &rewriter, gpu::LaunchOp launch);

} // namespace rota

#endif // ROTA_TRANSFORMS_TENSORCORES_TILEMOVES_H
