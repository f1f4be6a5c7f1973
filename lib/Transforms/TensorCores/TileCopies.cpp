//===- TileCopies.cpp - A tile by cp.async --------------------------------===//
//
// The threads take each panel's pieces in their order in shared memory. A
// thread's pieces are then the same column of evenly spaced lines, so each
// address is a constant away from its first.
//

#include "TileCopies.h"

#include "rota/Transforms/ElementBytes.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace rota;

namespace {
/// A place in a buffer in global memory.
struct GlobalPlace {
  GlobalPlace(ThreadCode &code, Value buffer, ValueRange indices) {
    auto parts = memref::ExtractStridedMetadataOp::create(code, buffer);
    strides = parts.getConstifiedMixedStrides();
    Word element = code.index(parts.getConstifiedMixedOffset());
    for (auto [index, stride] : llvm::zip_equal(indices, strides))
      element = element + code(index) * code.index(stride);
    elementBytes = getElementBytes(getElementTypeOrSelf(buffer));
    Value start = arith::IndexCastOp::create(
        code, code.getI64Type(),
        memref::ExtractAlignedPointerAsIndexOp::create(code, buffer));
    auto type = code.getPointerType(NVVM::NVVMMemorySpace::Global);
    pointer = LLVM::IntToPtrOp::create(code, type, start);
    pointer = moveBy(code, element);
  }

  Value moveBy(ThreadCode &code, Word elements) const {
    return code.offsetBy(pointer,
                         arith::IndexCastOp::create(code, code.getI64Type(),
                                                    elements * elementBytes));
  }

  Value pointer;
  SmallVector<OpFoldResult> strides;
  int64_t elementBytes;
};
} // namespace

void rota::startCopies(ThreadCode &code, gpu::LaunchOp launch,
                       FetchTileOp fetch, ValueRange indices, Value tile) {
  TileLayout layout = getLayout(fetch);
  Value source = fetch.getSource();
  int64_t elementBytes = getElementBytes(getElementTypeOrSelf(source));
  int64_t perLine = layout.span / kPieceBytes;
  // Each round covers a multiple of 8 lines, over which the swizzle repeats.
  int64_t copiers = countThreads(launch) / (8 * perLine) * (8 * perLine);
  int64_t linesInRound = copiers == 0 ? 4 : copiers / perLine;

  Word thread = code(launch.getThreadIds().x);
  unsigned lineDim = fetch.getLineDim(), lastDim = indices.size() - 1;
  SmallVector<Value> first(indices);
  first[lineDim] = code(first[lineDim]) + thread / perLine;
  first[lastDim] =
      code(first[lastDim]) + thread % perLine * (kPieceBytes / elementBytes);
  GlobalPlace from(code, source, first);
  Word offset = thread.toInt32() * kPieceBytes;

  // How many of the source's elements lie from this thread's first piece on.
  auto countLeft = [&](unsigned dim) {
    return code.sizeOf(source, dim) - first[dim];
  };
  for (int64_t line = 0; line < layout.lines; line += linesInRound) {
    int64_t busy = std::min(linesInRound, layout.lines - line) * perLine;
    Value to =
        code.offsetBy(tile, layout.swizzle(offset + line % 8 * layout.span));
    auto copyLine = [&] {
      for (int64_t panel : llvm::seq(layout.getPanels())) {
        int64_t column = panel * layout.span / elementBytes;
        Word bytes = code.int32(kPieceBytes);
        if (!fetch.getInBounds()[lastDim])
          bytes = ((countLeft(lastDim) - column) * elementBytes)
                      .max(0)
                      .min(kPieceBytes)
                      .toInt32();
        if (!fetch.getInBounds()[lineDim])
          bytes =
              countLeft(lineDim).isBelow(line + 1).choose(code.int32(0), bytes);
        bool isWhole = getConstantIntValue(Value(bytes)).has_value();
        NVVM::CpAsyncOp::create(
            code,
            code.offsetBy(to, code.int32(panel * layout.getPanelBytes() +
                                         line / 8 * 8 * layout.span)),
            from.moveBy(code,
                        code.index(from.strides[lineDim]) * line + column),
            kPieceBytes, NVVM::LoadCacheModifierKind::CG,
            isWhole ? Value() : bytes);
      }
    };
    code.when(busy < countThreads(launch) ? thread.isBelow(busy) : Value(),
              copyLine);
  }
}

void rota::awaitCopies(ThreadCode &code, const FetchGroup &group,
                       int64_t pending) {
  NVVM::CpAsyncWaitGroupOp::create(code, pending);
  if (llvm::any_of(group.fetches,
                   [](FetchTileOp fetch) { return fetch.getForWgmma(); }))
    NVVM::FenceProxyOp::create(
        code, NVVM::ProxyKind::async_shared,
        code.getAttr<NVVM::SharedSpaceAttr>(NVVM::SharedSpace::shared_cta));
  gpu::BarrierOp::create(code);
}

void rota::replaceFetches(RewriterBase &rewriter, ThreadCode &code,
                          const FetchGroup &group, Value pointer) {
  auto tiles = llvm::map_to_vector(group.offsets, [&](int64_t offset) {
    return code.offsetBy(pointer, code.int32(offset));
  });
  for (auto [fetch, tile] : llvm::zip_equal(group.fetches, tiles))
    rewriter.replaceOp(fetch, tile);
}

void rota::fetchAtOnce(RewriterBase &rewriter, gpu::LaunchOp launch,
                       const FetchGroup &group) {
  Value buffer = reserveSharedMemory(rewriter, launch, group.bytes);
  FetchTileOp first = group.fetches.front();
  ThreadCode code(rewriter, first);
  if (first->getParentOfType<scf::ForOp>() &&
      launch->isAncestor(first->getParentOfType<scf::ForOp>()))
    gpu::BarrierOp::create(code);
  IRMapping copies;
  for (auto [op, offset] : llvm::zip_equal(group.fetches, group.offsets)) {
    FetchTileOp fetch = op;
    auto indices = llvm::map_to_vector(fetch.getIndices(), [&](Value index) {
      return recompute(code, index, first->getParentOp(), copies);
    });
    startCopies(code, launch, fetch, indices,
                code.offsetBy(buffer, code.int32(offset)));
  }
  NVVM::CpAsyncCommitGroupOp::create(code);
  awaitCopies(code, group, /*pending=*/0);
  replaceFetches(rewriter, code, group, buffer);
}
