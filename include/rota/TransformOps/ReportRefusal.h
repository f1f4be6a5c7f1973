//===- ReportRefusal.h - A refusal as a diagnostic --------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMOPS_REPORTREFUSAL_H
#define ROTA_TRANSFORMOPS_REPORTREFUSAL_H

#include "rota/Transforms/Refusal.h"

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"

namespace rota {

/// Turns a refusal into a silenceable failure of `op` that says what was
/// asked, why it is illegal, and what would be legal. `op` returns empty
/// handles.
DiagnosedSilenceableFailure reportRefusal(Operation *op,
                                          transform::TransformResults &results,
                                          const Twine &request,
                                          llvm::Error refusal);

} // namespace rota

#endif // ROTA_TRANSFORMOPS_REPORTREFUSAL_H
