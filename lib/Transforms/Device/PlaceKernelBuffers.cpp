//===- PlaceKernelBuffers.cpp - No heap inside a kernel -------------------===//
//
// Stock lowering turns a `memref.alloc` into a call of `malloc` by each thread,
// even for a buffer that the threads of a block were meant to share.
//
//===----------------------------------------------------------------------===//

#include "MemorySpaces.h"
#include "rota/Transforms/Finish/DenseView.h"
#include "rota/Transforms/Finish/LocalBuffers.h"
#include "rota/Transforms/GPU/Mapping.h"
#include "rota/Transforms/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "llvm/ADT/TypeSwitch.h"

namespace rota {
#define GEN_PASS_DEF_PLACEKERNELBUFFERSPASS
#include "rota/Transforms/Passes.h.inc"
} // namespace rota

using namespace rota;

/// The local memory that a thread may have.
static constexpr uint64_t kMaxPrivateBytes = 512 << 10;
static constexpr uint64_t kVectorAlignment = 16;

/// The static type that holds the largest buffer that `op` can allocate.
template <typename OpTy>
static FailureOr<MemRefType> getBoundingType(OpTy op) {
  MemRefType type = op.getType();
  if (type.hasStaticShape())
    return type;
  SmallVector<int64_t> shape;
  for (OpFoldResult size : op.getMixedSizes()) {
    std::optional<int64_t> bound = getConstantBound(size);
    if (!bound || !type.getLayout().isIdentity())
      return emitError(op.getLoc(),
                       "a kernel allocates a buffer whose size has no constant "
                       "bound, and kernels may not use the heap");
    shape.push_back(*bound);
  }
  return cast<MemRefType>(type.clone(shape));
}

static uint64_t getBytes(MemRefType type) {
  uint64_t bytes = DataLayout().getTypeSize(type.getElementType());
  for (int64_t size : type.getShape())
    bytes = llvm::SaturatingMultiply<uint64_t>(bytes, size);
  return bytes;
}

/// Whether a kernel runs `op` at most once, so that one buffer will do.
static bool runsOnce(Operation *op) {
  auto kernel = op->getParentOfType<gpu::GPUFuncOp>();
  return kernel && !op->getParentOfType<LoopLikeOpInterface>() &&
         !LoopLikeOpInterface::blockIsInLoop(op->getBlock());
}

static Value createShared(OpBuilder &builder, Location loc, MemRefType type,
                          IntegerAttr alignment, SymbolTable &symbols) {
  OpBuilder detached(builder.getContext());
  StringAttr name = symbols.insert(memref::GlobalOp::create(
      detached, loc, "shared", builder.getStringAttr("private"), type,
      /*initial_value=*/builder.getUnitAttr(), /*constant=*/false, alignment));
  return memref::GetGlobalOp::create(builder, loc, type, name);
}

template <typename OpTy>
static LogicalResult place(OpTy op, bool isLocal, SymbolTable &symbols) {
  if (!isLocal && !runsOnce(op))
    return emitError(op.getLoc(),
                     "a kernel allocates a buffer that outlives its iteration "
                     "or its function, and kernels may not use the heap");
  FailureOr<MemRefType> bounded = getBoundingType(op);
  if (failed(bounded))
    return failure();
  MemRefType type = bounded.value_or(nullptr);
  bool isShared = getAddressSpace(type) == gpu::AddressSpace::Workgroup;
  if (!isShared && getBytes(type) > kMaxPrivateBytes)
    return emitError(op.getLoc())
           << "a thread's buffer has " << getBytes(type)
           << " bytes, and its local memory has " << kMaxPrivateBytes;

  Location loc = op.getLoc();
  IRRewriter rewriter(op);
  rewriter.setInsertionPointToStart(
      &op->template getParentOfType<FunctionOpInterface>().front());
  IntegerAttr alignment = rewriter.getI64IntegerAttr(
      std::max(op.getAlignment().value_or(0), kVectorAlignment));
  Value buffer = isShared
                     ? createShared(rewriter, loc, type, alignment, symbols)
                     : memref::AllocaOp::create(rewriter, loc, type, alignment);
  rewriter.setInsertionPoint(op);
  rewriter.replaceOp(op,
                     type == op.getType()
                         ? buffer
                         : createDenseView(rewriter, loc, buffer, op.getType(),
                                           op.getMixedSizes()));
  return success();
}

namespace {
struct PlaceKernelBuffers
    : rota::impl::PlaceKernelBuffersPassBase<PlaceKernelBuffers> {
  void runOnOperation() override {
    for (auto module : getOperation().getOps<gpu::GPUModuleOp>())
      module.walk([](memref::DeallocOp op) { op.erase(); });
    BufferViewFlowAnalysis views(getOperation());
    DenseSet<Operation *> locals;
    getOperation().walk([&](Operation *op) {
      if (isa<memref::AllocOp, memref::AllocaOp>(op) &&
          diesAfterBranches(op, views))
        locals.insert(op);
    });

    for (auto module : getOperation().getOps<gpu::GPUModuleOp>()) {
      SymbolTable symbols(module);
      module.walk([&](Operation *op) {
        if (failed(
                llvm::TypeSwitch<Operation *, LogicalResult>(op)
                    .Case<memref::AllocOp, memref::AllocaOp>([&](auto alloc) {
                      return place(alloc, locals.contains(op), symbols);
                    })
                    .Default(success())))
          signalPassFailure();
      });
    }
  }
};
} // namespace
