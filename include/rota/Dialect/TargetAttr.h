//===- TargetAttr.h - The target of a piece of IR ---------------*- C++ -*-===//

#ifndef ROTA_DIALECT_TARGETATTR_H
#define ROTA_DIALECT_TARGETATTR_H

#include "rota/Target/Target.h"

#include "mlir/IR/Operation.h"

namespace rota {

/// The target that `op` or the nearest module around it states, else the host.
FailureOr<Target> getTarget(Operation *op);

} // namespace rota

#endif // ROTA_DIALECT_TARGETATTR_H
