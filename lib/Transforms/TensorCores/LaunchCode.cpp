//===- LaunchCode.cpp - What a launch's rewrites share --------------------===//

#include "LaunchCode.h"

#include "rota/Transforms/ElementBytes.h"
#include "rota/Transforms/GPU/Team.h"

#include "mlir/Dialect/LLVMIR/NVVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/IRMapping.h"

using namespace rota;

int64_t rota::countThreads(gpu::LaunchOp launch) {
  return *getConstantIntValue(launch.getBlockSizeX());
}

static int64_t findFreeSharedMemory(gpu::LaunchOp launch) {
  Value used = launch.getDynamicSharedMemorySize();
  return llvm::alignTo(used ? *getConstantIntValue(used) : 0,
                       TileLayout::kAlignment);
}

llvm::Error rota::checkSharedMemory(gpu::LaunchOp launch, int64_t bytes,
                                    const Target &target) {
  int64_t total = findFreeSharedMemory(launch) + bytes;
  if (total <= target.sharedBytes)
    return llvm::Error::success();
  return refuse(launch.getLoc(),
                "a block would need " + Twine(total) +
                    " bytes of shared memory",
                "the chip's limit is " + Twine(target.sharedBytes));
}

Value rota::reserveSharedMemory(RewriterBase &rewriter, gpu::LaunchOp launch,
                                int64_t bytes) {
  int64_t offset = findFreeSharedMemory(launch);
  ThreadCode code(rewriter, launch);
  rewriter.modifyOpInPlace(launch, [&] {
    launch.getDynamicSharedMemorySizeMutable().assign(
        code.int32(offset + bytes));
  });

  code.setInsertionPointToStart(&launch.getBody().front());
  Value arena = gpu::DynamicSharedMemoryOp::create(
      code, MemRefType::get(ShapedType::kDynamic, code.getI8Type(), AffineMap(),
                            code.getAttr<gpu::AddressSpaceAttr>(
                                gpu::AddressSpace::Workgroup)));
  Value start = arith::IndexCastOp::create(
      code, code.getI64Type(),
      memref::ExtractAlignedPointerAsIndexOp::create(code, arena));
  auto type = code.getPointerType(NVVM::NVVMMemorySpace::Shared);
  return code.offsetBy(LLVM::IntToPtrOp::create(code, type, start),
                       code.int32(offset));
}

Counter::Counter(ThreadCode &code)
    : cell(memref::AllocaOp::create(code,
                                    MemRefType::get({}, code.getI32Type()))) {
  set(code, code.int32(0));
}

Word Counter::get(ThreadCode &code) const {
  return code(memref::LoadOp::create(code, cell));
}

void Counter::set(ThreadCode &code, Value value) const {
  memref::StoreOp::create(code, value, cell);
}

TileLayout rota::getLayout(FetchTileOp fetch) {
  ArrayRef<int64_t> box = fetch.getBox();
  return {box[fetch.getLineDim()],
          box.back() *
              getElementBytes(fetch.getSource().getType().getElementType()),
          fetch.getSpan()};
}

SmallVector<FetchGroup> rota::findFetchGroups(gpu::LaunchOp launch) {
  llvm::MapVector<Block *, FetchGroup> groups;
  launch.walk([&](FetchTileOp fetch) {
    FetchGroup &group = groups[fetch->getBlock()];
    group.fetches.push_back(fetch);
    group.offsets.push_back(group.bytes);
    group.bytes += static_cast<int64_t>(
        llvm::alignTo(getLayout(fetch).getBytes(), TileLayout::kAlignment));
  });
  for (auto &[block, group] : groups)
    if (!holds(block->getParentOp(), [&](Operation *op) {
          return isa<FetchTileOp>(op) && op->getBlock() != block;
        }))
      group.innermostLoop = dyn_cast<scf::ForOp>(block->getParentOp());
  return llvm::to_vector(llvm::make_second_range(groups));
}

static bool comesFromOutside(Value value, Operation *scope) {
  return !scope->isAncestor(value.getParentBlock()->getParentOp());
}

bool rota::canRecompute(Value value, Operation *scope,
                        function_ref<bool(Value)> isGiven) {
  SetVector<Value> needed(&value, &value + 1);
  for (size_t next = 0; next < needed.size(); ++next) {
    if (comesFromOutside(needed[next], scope) || isGiven(needed[next]))
      continue;
    Operation *op = needed[next].getDefiningOp();
    if (!op || op->getNumRegions() != 0 || !isMemoryEffectFree(op) ||
        isCollective(op) ||
        isa<gpu::ThreadIdOp, gpu::LaneIdOp, gpu::GlobalIdOp>(op))
      return false;
    needed.insert_range(op->getOperands());
  }
  return true;
}

Value rota::recompute(OpBuilder &builder, Value value, Operation *scope,
                      IRMapping &given) {
  Operation *op = value.getDefiningOp();
  if (op && !given.contains(value) && !comesFromOutside(value, scope)) {
    for (Value operand : op->getOperands())
      recompute(builder, operand, scope, given);
    builder.clone(*op, given);
  }
  return given.lookupOrDefault(value);
}
