//===- RelayoutBufferization.cpp - Relayouts on buffers -------------------===//

#include "RelayoutModels.h"

#include "rota/Dialect/RelayoutOps.h"

#include "mlir/Dialect/Bufferization/IR/DstBufferizableOpInterfaceImpl.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace rota;
using namespace mlir::bufferization;

namespace {
template <typename OpType>
struct RelayoutBufferization
    : DstBufferizableOpInterfaceExternalModel<RelayoutBufferization<OpType>,
                                              OpType> {
  bool bufferizesToMemoryRead(Operation *op, OpOperand &operand,
                              const AnalysisState &) const {
    return isa<ScatterOp>(op) || &operand != &getDomain(op) ||
           llvm::is_contained(getChooseOp(op).getTargets(), Choice::kSkip);
  }

  LogicalResult bufferize(Operation *op, RewriterBase &rewriter,
                          const BufferizationOptions &options,
                          BufferizationState &state) const {
    SmallVector<Value> operands = op->getOperands();
    for (Value &operand : operands) {
      if (!isa<TensorType>(operand.getType()))
        continue;
      FailureOr<Value> buffer = getBuffer(rewriter, operand, options, state);
      if (failed(buffer))
        return failure();
      operand = *buffer;
    }
    auto onBuffers =
        OpType::create(rewriter, op->getLoc(), ValueRange(operands).drop_back(),
                       operands.back());
    onBuffers->setDiscardableAttrs(op->getDiscardableAttrDictionary());
    rewriter.mergeBlocks(cast<OpType>(op).getBody(), onBuffers.getBody(),
                         onBuffers.getBody()->getArguments());
    replaceOpWithBufferizedValues(
        rewriter, op, ValueRange(operands).take_back(op->getNumResults()));
    return success();
  }
};

struct UpdateBufferization
    : DstBufferizableOpInterfaceExternalModel<UpdateBufferization, UpdateOp> {
  bool bufferizesToMemoryRead(Operation *op, OpOperand &,
                              const AnalysisState &) const {
    return !cast<UpdateOp>(op).getOverwrites();
  }

  LogicalResult bufferize(Operation *op, RewriterBase &rewriter,
                          const BufferizationOptions &options,
                          BufferizationState &state) const {
    auto update = cast<UpdateOp>(op);
    FailureOr<Value> buffer =
        getBuffer(rewriter, update.getDest(), options, state);
    if (failed(buffer))
      return failure();
    Value view = *buffer;
    if (auto type = cast<MemRefType>(view.getType()); type.getMemorySpace())
      view = memref::MemorySpaceCastOp::create(
          rewriter, op->getLoc(),
          MemRefType(MemRefType::Builder(type).setMemorySpace(nullptr)), view);
    view = rewriter.createOrFold<memref::CastOp>(
        op->getLoc(), update.getBuffer().getType(), view);
    rewriter.inlineBlockBefore(update.getBody(), op, view);
    replaceOpWithBufferizedValues(rewriter, op, *buffer);
    return success();
  }
};
} // namespace

void rota::attachRelayoutBufferization(MLIRContext &context) {
  GatherOp::attachInterface<RelayoutBufferization<GatherOp>>(context);
  ScatterOp::attachInterface<RelayoutBufferization<ScatterOp>>(context);
  UpdateOp::attachInterface<UpdateBufferization>(context);
}
