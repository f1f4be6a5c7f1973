//===- LowerStreams.cpp - Streams as calls to the support code ------------===//

#include "rota/Dialect/StreamOps.h"
#include "rota/Target/KernelABI.h"
#include "rota/Transforms/Finish/SupportCall.h"
#include "rota/Transforms/Passes.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

namespace rota {
#define GEN_PASS_DEF_LOWERSTREAMSPASS
#include "rota/Transforms/Passes.h.inc"
} // namespace rota

using namespace rota;

static constexpr int64_t kLineBytes = 64;

/// The size of an element, or 0 unless `buffer` is a plain array.
static int64_t getArrayElementBytes(TypedValue<MemRefType> buffer) {
  Type element = buffer.getType().getElementType();
  unsigned bits = element.isIntOrFloat() ? element.getIntOrFloatBitWidth() : 0;
  return buffer.getType().isLastDimUnitStride() && llvm::isPowerOf2_32(bits)
             ? bits / 8
             : 0;
}

static Value toI64(ImplicitLocOpBuilder &b, Value value) {
  return arith::IndexCastOp::create(b, b.getI64Type(), value);
}

static Value toPointer(ImplicitLocOpBuilder &b, Value address) {
  return LLVM::IntToPtrOp::create(b, b.getType<LLVM::LLVMPointerType>(),
                                  toI64(b, address));
}

static Value buildAddress(ImplicitLocOpBuilder &b, Value buffer, Value index,
                          Value bytes) {
  Value offset =
      memref::ExtractStridedMetadataOp::create(b, buffer).getOffset();
  Value distance =
      arith::MulIOp::create(b, arith::AddIOp::create(b, offset, index), bytes);
  return toPointer(
      b, arith::AddIOp::create(
             b, memref::ExtractAlignedPointerAsIndexOp::create(b, buffer),
             distance));
}

static void lowerCopy(StreamOp op, Value state, Value bypasses) {
  ImplicitLocOpBuilder b(op.getLoc(), op);
  if (int64_t size = std::min(getArrayElementBytes(op.getSource()),
                              getArrayElementBytes(op.getDest()))) {
    Value bytes = arith::ConstantIndexOp::create(b, size);
    createSupportCall(
        b, op.getLoc(), abi::kStreamCopy, {},
        {state, buildAddress(b, op.getDest(), op.getDestIndex(), bytes),
         buildAddress(b, op.getSource(), op.getSourceIndex(), bytes),
         toI64(b, arith::MulIOp::create(b, op.getCount(), bytes)), bypasses});
  } else {
    auto view = [&](Value buffer, Value start) -> Value {
      return memref::SubViewOp::create(
          b, buffer, ArrayRef<OpFoldResult>(start),
          ArrayRef<OpFoldResult>(op.getCount()),
          ArrayRef<OpFoldResult>(b.getIndexAttr(1)));
    };
    Value source = view(op.getSource(), op.getSourceIndex());
    memref::CopyOp::create(b, source, view(op.getDest(), op.getDestIndex()));
  }
  op.erase();
}

/// Returns the address of a stream's state, which all of `function` shares.
static Value allocateState(FunctionOpInterface function) {
  auto b =
      ImplicitLocOpBuilder::atBlockBegin(function.getLoc(), &function.front());
  Value state = memref::AllocaOp::create(
      b, MemRefType::get(abi::kStreamBytes, b.getI8Type()),
      b.getI64IntegerAttr(kLineBytes));
  return toPointer(b, memref::ExtractAlignedPointerAsIndexOp::create(b, state));
}

namespace {
struct LowerStreams : rota::impl::LowerStreamsPassBase<LowerStreams> {
  void runOnOperation() override {
    DenseMap<Operation *, Value> states;
    SmallVector<StreamingOp> scopes;
    getOperation().walk([&](StreamingOp op) { scopes.push_back(op); });
    for (StreamingOp scope : scopes) {
      auto function = scope->getParentOfType<FunctionOpInterface>();
      if (!function) {
        scope.emitOpError("must lie in a function");
        return signalPassFailure();
      }
      Value &state = states[function];
      if (!state)
        state = allocateState(function);

      IRRewriter rewriter(scope);
      Location loc = scope.getLoc();
      Value bypasses = arith::ExtUIOp::create(
          rewriter, loc, rewriter.getI64Type(), scope.getBypasses());
      createSupportCall(rewriter, loc, abi::kStreamBegin, {}, state);
      scope.walk([&](StreamOp op) { lowerCopy(op, state, bypasses); });
      rewriter.inlineBlockBefore(scope.getBody(), scope);
      createSupportCall(rewriter, loc, abi::kStreamEnd, {}, state);
      rewriter.eraseOp(scope);
    }
  }
};
} // namespace
