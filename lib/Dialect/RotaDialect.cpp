//===- RotaDialect.cpp - The payload dialect ------------------------------===//

#include "rota/Dialect/RotaDialect.h"

#include "CollectiveModels.h"
#include "RelayoutModels.h"
#include "rota/Dialect/CollectiveOps.h"
#include "rota/Dialect/RelayoutOps.h"
#include "rota/Dialect/StreamOps.h"
#include "rota/Dialect/TileMoveOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/DialectImplementation.h"
#include "mlir/Transforms/InliningUtils.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace rota;

#include "rota/Dialect/RotaDialect.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "rota/Dialect/RotaAttrs.cpp.inc"

namespace {
struct AlwaysInlinable : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation *, Region *, bool, IRMapping &) const final {
    return true;
  }
  bool isLegalToInline(Region *, Region *, bool, IRMapping &) const final {
    return true;
  }
};

/// A prefetch sees no value, so it counts as no read and forces no copy.
struct PrefetchBufferization
    : bufferization::BufferizableOpInterface::ExternalModel<
          PrefetchBufferization, PrefetchOp> {
  using State = bufferization::AnalysisState;

  bool bufferizesToMemoryRead(Operation *, OpOperand &, const State &) const {
    return false;
  }
  bool bufferizesToMemoryWrite(Operation *, OpOperand &, const State &) const {
    return false;
  }
  bufferization::AliasingValueList getAliasingValues(Operation *, OpOperand &,
                                                     const State &) const {
    return {};
  }

  LogicalResult bufferize(Operation *op, RewriterBase &rewriter,
                          const bufferization::BufferizationOptions &options,
                          bufferization::BufferizationState &state) const {
    auto prefetch = cast<PrefetchOp>(op);
    FailureOr<Value> buffer = bufferization::getBuffer(
        rewriter, prefetch.getSource(), options, state);
    if (failed(buffer))
      return failure();
    rewriter.replaceOpWithNewOp<memref::PrefetchOp>(
        op, *buffer, prefetch.getIndices(), /*isWrite=*/false,
        prefetch.getLocality(), /*isDataCache=*/true);
    return success();
  }
};
} // namespace

void RotaDialect::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "rota/Dialect/RotaAttrs.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "rota/Dialect/RotaOps.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "rota/Dialect/CollectiveOps.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "rota/Dialect/RelayoutOps.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "rota/Dialect/StreamOps.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "rota/Dialect/TileMoveOps.cpp.inc"
      >();
  addInterfaces<AlwaysInlinable>();
}

LogicalResult RotaDialect::verifyOperationAttribute(Operation *op,
                                                    NamedAttribute attribute) {
  if (attribute.getName() == kTargetAttrName &&
      !isa<TargetAttr>(attribute.getValue()))
    return op->emitError() << "'" << kTargetAttrName
                           << "' must be a #rota.target<\"NAME\">, but is "
                           << attribute.getValue();
  return success();
}

int64_t ThreadsAttr::getMappingId() const { return 0; }
bool ThreadsAttr::isLinearMapping() const { return true; }
int64_t ThreadsAttr::getRelativeIndex() const { return 0; }

int64_t ClusterAttr::getMappingId() const { return getPosition(); }
bool ClusterAttr::isLinearMapping() const { return true; }
int64_t ClusterAttr::getRelativeIndex() const { return getPosition(); }

int64_t PeersAttr::getMappingId() const { return 0; }
bool PeersAttr::isLinearMapping() const { return true; }
int64_t PeersAttr::getRelativeIndex() const { return 0; }

void rota::registerRotaDialect(DialectRegistry &registry) {
  registry.insert<RotaDialect>();
  registry.addExtension(+[](MLIRContext *context, RotaDialect *) {
    PrefetchOp::attachInterface<PrefetchBufferization>(*context);
    attachCollectiveModels(*context);
    attachRelayoutBufferization(*context);
    attachRelayoutTiling(*context);
  });
}
