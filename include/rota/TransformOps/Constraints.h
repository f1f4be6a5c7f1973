//===- Constraints.h - Runs SMT constraints on values -----------*- C++ -*-===//

#ifndef ROTA_TRANSFORMOPS_CONSTRAINTS_H
#define ROTA_TRANSFORMOPS_CONSTRAINTS_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/DialectRegistry.h"

namespace rota {

/// Makes `transform.smt.constrain_params` run, in matchers too; the stock op
/// always fails. A broken assertion is a silenceable failure. Call it after
/// registering the op.
void implementConstraints(DialectRegistry &registry);

} // namespace rota

#endif // ROTA_TRANSFORMOPS_CONSTRAINTS_H
