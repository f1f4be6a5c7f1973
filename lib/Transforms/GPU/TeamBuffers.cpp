//===- TeamBuffers.cpp - A team's temporaries -----------------------------===//

#include "TeamBuffers.h"

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace rota;

/// The widest access.
static constexpr int64_t kPartAlignment = 16;

Attribute rota::getSharedMemorySpace(MLIRContext *context) {
  return gpu::AddressSpaceAttr::get(context, gpu::AddressSpace::Workgroup);
}

bool rota::isInSharedMemory(Type type) {
  auto buffer = dyn_cast<MemRefType>(type);
  // Schedules for NVIDIA also write the space's number.
  return buffer && (gpu::GPUDialect::hasWorkgroupMemoryAddressSpace(buffer) ||
                    (isa_and_present<IntegerAttr>(buffer.getMemorySpace()) &&
                     buffer.getMemorySpaceAsInt() == 3));
}

std::optional<int64_t> rota::getMaxBytes(Operation *allocation) {
  auto type = cast<MemRefType>(allocation->getResult(0).getType());
  Type element = type.getElementType();
  if (!type.getLayout().isIdentity() ||
      !(element.isIntOrIndexOrFloat() || isa<VectorType, ComplexType>(element)))
    return std::nullopt;
  auto bytes = static_cast<int64_t>(
      llvm::PowerOf2Ceil(DataLayout().getTypeSize(element)));
  for (OpFoldResult size : getMixedValues(
           type.getShape(), allocation->getOperands(), type.getContext())) {
    std::optional<int64_t> bound = getConstantBound(size);
    if (!bound || llvm::MulOverflow(bytes, *bound, bytes))
      return std::nullopt;
  }
  return llvm::isInt<40>(bytes) ? std::optional(bytes) : std::nullopt;
}

void rota::eraseDeallocations(RewriterBase &rewriter, Value buffer) {
  for (Operation *user : llvm::to_vector(buffer.getUsers()))
    if (isa<memref::DeallocOp>(user))
      rewriter.eraseOp(user);
    else if (isa<memref::CastOp, memref::MemorySpaceCastOp>(user))
      eraseDeallocations(rewriter, user->getResult(0));
}

void rota::moveToSharedMemory(RewriterBase &rewriter, Operation *allocation,
                              const Team &team) {
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(allocation);
  Location loc = allocation->getLoc();
  auto type = cast<MemRefType>(allocation->getResult(0).getType());
  Attribute space = getSharedMemorySpace(rewriter.getContext());
  MemRefType sharedType = MemRefType::Builder(type).setMemorySpace(space);
  auto alignment = allocation->getAttrOfType<IntegerAttr>("alignment");

  Value buffer;
  int64_t parts = team.blockThreads / team.threads;
  if (parts == 1 && type.hasStaticShape()) {
    buffer = memref::AllocOp::create(rewriter, loc, sharedType, alignment);
  } else {
    int64_t stride = llvm::alignTo(*getMaxBytes(allocation), kPartAlignment);
    Value bytes = memref::AllocOp::create(rewriter, loc,
                                          MemRefType::get({parts * stride},
                                                          rewriter.getI8Type(),
                                                          AffineMap(), space),
                                          alignment);
    OpFoldResult offset = affine::makeComposedFoldedAffineApply(
        rewriter, loc, rewriter.getAffineDimExpr(0) * stride,
        {team.createIndex(rewriter, loc)});
    buffer = memref::ViewOp::create(
        rewriter, loc, sharedType, bytes,
        getValueOrCreateConstantIndexOp(rewriter, loc, offset),
        allocation->getOperands());
  }
  if (sharedType != type)
    buffer = memref::MemorySpaceCastOp::create(rewriter, loc, type, buffer);
  eraseDeallocations(rewriter, allocation->getResult(0));
  rewriter.replaceAllUsesWith(allocation->getResult(0), buffer);
  rewriter.eraseOp(allocation);
}
