//===- StreamOps.cpp - Writes that bypass the caches ----------------------===//

#include "rota/Dialect/StreamOps.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"

using namespace rota;

#define GET_OP_CLASSES
#include "rota/Dialect/StreamOps.cpp.inc"

LogicalResult StreamingOp::verify() {
  if ((*this)->getParentOfType<StreamingOp>())
    return emitOpError("cannot lie in another");
  return success();
}

LogicalResult StreamOp::verify() {
  Operation *parent = (*this)->getParentOp();
  while (isa_and_present<scf::ForOp, scf::IfOp>(parent))
    parent = parent->getParentOp();
  if (!isa_and_present<StreamingOp>(parent))
    return emitOpError("must lie in a 'rota.streaming', with only 'scf.for' "
                       "and 'scf.if' between");
  return success();
}

LogicalResult StreamOp::fold(FoldAdaptor, SmallVectorImpl<OpFoldResult> &) {
  return memref::foldMemRefCast(*this);
}
