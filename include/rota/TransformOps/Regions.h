//===- Regions.h - Transform ops with regions -------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMOPS_REGIONS_H
#define ROTA_TRANSFORMOPS_REGIONS_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

namespace rota {

/// Runs the ops of `region` up to the first failure. Each of `arguments` goes
/// to one block argument. On success, `results` gets what the region yields.
DiagnosedSilenceableFailure
applyRegion(Region &region, transform::TransformState &state,
            transform::TransformResults *results,
            ArrayRef<SmallVector<transform::MappedValue>> arguments = {});

/// Verifies that each region of `op` yields the op's result types.
LogicalResult verifyYieldedTypes(Operation *op);

} // namespace rota

#endif // ROTA_TRANSFORMOPS_REGIONS_H
