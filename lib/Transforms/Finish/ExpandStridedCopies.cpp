//===- ExpandStridedCopies.cpp - Copies as loops --------------------------===//
//
// Stock lowering hands a strided copy to a routine that moves one element at a
// time. LLVM turns a loop nest into one vectorized copy a row.
//
//===----------------------------------------------------------------------===//

#include "rota/Support/LLVM.h"
#include "rota/Transforms/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace rota {
#define GEN_PASS_DEF_EXPANDSTRIDEDCOPIESPASS
#include "rota/Transforms/Passes.h.inc"
} // namespace rota

using namespace rota;

/// Whether `type` is one row that a few vector registers can hold.
static bool isShortRow(MemRefType type) {
  constexpr int64_t kMaxBits = 2048;
  return type.hasStaticShape() && type.getRank() > 0 &&
         type.getNumElements() == type.getShape().back() &&
         type.getNumElements() > 1 && type.isLastDimUnitStride() &&
         type.getElementType().isIntOrFloat() &&
         llvm::is_contained({8U, 16U, 32U, 64U},
                            type.getElementTypeBitWidth()) &&
         type.getNumElements() <= kMaxBits / type.getElementTypeBitWidth();
}

static void expandIfStrided(memref::CopyOp copy) {
  auto source = dyn_cast<MemRefType>(copy.getSource().getType());
  auto target = dyn_cast<MemRefType>(copy.getTarget().getType());
  if (!source || !target ||
      (source.getLayout().isIdentity() && target.getLayout().isIdentity()))
    return;

  OpBuilder builder(copy);
  Location loc = copy.getLoc();
  SmallVector<Value> zeros(source.getRank(),
                           arith::ConstantIndexOp::create(builder, loc, 0));
  // Canonicalization makes such a copy of a vector's read and write.
  if (isShortRow(source) && isShortRow(target)) {
    auto type =
        VectorType::get(source.getNumElements(), source.getElementType());
    Value row =
        vector::LoadOp::create(builder, loc, type, copy.getSource(), zeros);
    vector::StoreOp::create(builder, loc, row, copy.getTarget(), zeros);
    return copy.erase();
  }

  SmallVector<Value> ones(source.getRank(),
                          arith::ConstantIndexOp::create(builder, loc, 1));
  SmallVector<Value> sizes = getValueOrCreateConstantIndexOp(
      builder, loc, memref::getMixedSizes(builder, loc, copy.getSource()));
  scf::buildLoopNest(
      builder, loc, zeros, sizes, ones,
      [&](OpBuilder &body, Location, ValueRange indices) {
        Value element =
            memref::LoadOp::create(body, loc, copy.getSource(), indices);
        memref::StoreOp::create(body, loc, element, copy.getTarget(), indices);
      });
  copy.erase();
}

namespace {
struct ExpandStridedCopies
    : rota::impl::ExpandStridedCopiesPassBase<ExpandStridedCopies> {
  void runOnOperation() override { getOperation()->walk(expandIfStrided); }
};
} // namespace
