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

namespace rota {
#define GEN_PASS_DEF_EXPANDSTRIDEDCOPIESPASS
#include "rota/Transforms/Passes.h.inc"
} // namespace rota

using namespace rota;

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
