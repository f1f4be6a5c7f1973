//===- TmaStores.cpp - Results by TMA -------------------------------------===//
//
// Each warp works alone. It writes one panel of its 16 rows to a buffer, and
// its first lane hands that to TMA, which also clips it at the edges. With two
// buffers the next panel is written while TMA reads this one.
//

#include "LaunchCode.h"
#include "rota/Transforms/ElementBytes.h"
#include "rota/Transforms/TensorCores/TileMoves.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

using namespace rota;

static constexpr int64_t kStoredRows = 16,
                         kStoreBufferBytes = kStoredRows * 128;
static constexpr int64_t kMaxStoreBuffers = 8;

static SmallVector<StoreFragmentsOp> findStores(gpu::LaunchOp launch) {
  SmallVector<StoreFragmentsOp> stores;
  launch.walk([&](StoreFragmentsOp store) { stores.push_back(store); });
  return stores;
}

static int64_t getStagingBytes(gpu::LaunchOp launch, int64_t buffers) {
  return countThreads(launch) / kWarpLanes * buffers * kStoreBufferBytes;
}

llvm::Error rota::checkTmaStores(gpu::LaunchOp launch, int64_t buffers,
                                 const Target &target) {
  if (target.capability < 90)
    return refuse(launch.getLoc(), "the target has no TMA",
                  "it needs sm_90 or later");
  if (buffers < 1 || buffers > kMaxStoreBuffers)
    return refuse(launch.getLoc(),
                  "there cannot be " + Twine(buffers) + " buffers",
                  "give 1 to " + Twine(kMaxStoreBuffers));
  SmallVector<StoreFragmentsOp> stores = findStores(launch);
  if (stores.empty())
    return refuse(launch.getLoc(), "the launch stores no fragments");
  if (llvm::Error refusal = checkTileMoves(launch))
    return refusal;
  for (StoreFragmentsOp store : stores) {
    MemRefType type = store.getDest().getType();
    Type element = type.getElementType();
    unsigned bits = element.isIntOrFloat() ? type.getElementTypeBitWidth() : 0;
    if ((bits != 16 && bits != 32) || type.getRank() > TensorMapOp::kMaxRank ||
        store.getDims()[1] != type.getRank() - 1 ||
        launch->isAncestor(store.getDest().getParentBlock()->getParentOp()))
      return refuse(store.getLoc(),
                    "TMA stores rows of 16-bit or 32-bit numbers, to a buffer "
                    "of up to 5 dimensions from outside the launch");
    if (type.isDynamicDim(type.getRank() - 1) ||
        type.getShape().back() * bits % (8 * kPieceBytes) != 0)
      return refuse(store.getLoc(),
                    "the result's rows are no known multiple of 16 bytes");
  }
  return checkSharedMemory(launch, getStagingBytes(launch, buffers), target);
}

/// Writes the columns of `panel` to the buffer at `pointer`.
static void stagePanel(ThreadCode &code, StoreFragmentsOp store, Word lane,
                       const TileLayout &layout, int64_t panel, Value pointer) {
  Type element = store.getDest().getType().getElementType();
  bool isWide = getElementBytes(element) == 4;
  Word first = layout.swizzle(isWide ? lane / 4 * layout.span + lane % 4 * 8
                                     : lane % 16 * layout.span +
                                           lane / 16 * kPieceBytes);
  for (int64_t byte = 0; byte < layout.span; byte += 32) {
    int64_t group = (panel * layout.span + byte) / (isWide ? 32 : 16);
    if (isWide) {
      for (int64_t half : {0, 1})
        LLVM::StoreOp::create(
            code,
            vector::FromElementsOp::create(code, VectorType::get(2, element),
                                           store.getPair(half, group)),
            code.offsetBy(pointer, layout.move(first, 8 * half, byte)),
            /*alignment=*/8);
      continue;
    }
    SmallVector<Value> matrices;
    for (int64_t matrix : llvm::seq(4))
      matrices.push_back(
          code.packPair(store.getPair(matrix % 2, group + matrix / 2)));
    NVVM::StMatrixOp::create(
        code, code.offsetBy(pointer, layout.move(first, 0, byte)), matrices,
        NVVM::MMALayout::row, code.getAttr<NVVM::LdStMatrixShapeAttr>(8, 8),
        NVVM::LdStMatrixEltType::B16);
  }
}

static void storePanels(ThreadCode &code, gpu::LaunchOp launch,
                        StoreFragmentsOp store, Value staging,
                        int64_t buffers) {
  MemRefType type = store.getDest().getType();
  int64_t elementBytes = getElementBytes(type.getElementType());
  int64_t lineBytes = store.getColumns() * elementBytes;
  TileLayout layout{kStoredRows, lineBytes, TileLayout::chooseSpan(lineBytes)};
  SmallVector<int64_t> box(type.getRank(), 1);
  box[store.getDims()[0]] = kStoredRows;
  box.back() = layout.span / elementBytes;
  Value map =
      TensorMapOp::create(code, code.getPointerType(), store.getDest(), box);

  Word thread = code(launch.getThreadIds().x).toInt32();
  Word lane = thread % kWarpLanes, isFirst = lane.equals(0);
  Word own =
      code.broadcast(thread / kWarpLanes) * (buffers * kStoreBufferBytes);
  auto coordinates = llvm::map_to_vector(
      llvm::reverse(store.getIndices()),
      [&](Value index) -> Value { return code(index).toInt32(); });
  for (int64_t panel : llvm::seq(layout.getPanels())) {
    // Any buffer may be the last that an earlier store has used.
    if (panel == 0 || panel >= buffers) {
      code.when(isFirst, [&] {
        NVVM::CpAsyncBulkWaitGroupOp::create(code, panel == 0 ? 0 : buffers - 1,
                                             /*read=*/code.getUnitAttr());
      });
      NVVM::SyncWarpOp::create(code, code.int32(-1));
    }
    Value pointer =
        code.offsetBy(staging, own + panel % buffers * kStoreBufferBytes);
    stagePanel(code, store, lane, layout, panel, pointer);
    NVVM::FenceProxyOp::create(
        code, NVVM::ProxyKind::async_shared,
        code.getAttr<NVVM::SharedSpaceAttr>(NVVM::SharedSpace::shared_cta));
    NVVM::SyncWarpOp::create(code, code.int32(-1));
    code.when(isFirst, [&] {
      SmallVector<Value> corner = coordinates;
      corner.front() = code(corner.front()) + panel * box.back();
      NVVM::CpAsyncBulkTensorSharedCTAToGlobalOp::create(
          code, map, pointer, corner, /*l2CacheHint=*/nullptr,
          NVVM::TMAStoreMode::TILE, /*predicate=*/nullptr);
      NVVM::CpAsyncBulkCommitGroupOp::create(code);
    });
  }
}

void rota::storeWithTma(RewriterBase &rewriter, gpu::LaunchOp launch,
                        int64_t buffers) {
  Value staging =
      reserveSharedMemory(rewriter, launch, getStagingBytes(launch, buffers));
  for (StoreFragmentsOp store : findStores(launch)) {
    ThreadCode code(rewriter, store);
    storePanels(code, launch, store, staging, buffers);
    rewriter.eraseOp(store);
  }
  // Shared memory ends with its block.
  ThreadCode code(rewriter, launch.getBody().front().getTerminator());
  NVVM::CpAsyncBulkWaitGroupOp::create(code, 0, /*read=*/code.getUnitAttr());
}
