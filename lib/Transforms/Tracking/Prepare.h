//===- Prepare.h - Leaves only what can be tracked --------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMS_TRACKING_PREPARE_H
#define ROTA_LIB_TRANSFORMS_TRACKING_PREPARE_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/BuiltinOps.h"

namespace rota::tracking {

/// Leaves one thread, structured ops that access boxes, and temporaries that
/// are allocated where the schedule put them and freed after their last use.
LogicalResult prepare(ModuleOp module);

} // namespace rota::tracking

#endif // ROTA_LIB_TRANSFORMS_TRACKING_PREPARE_H
