//===- Rules.h - The sequences that a dispatch tries ------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMOPS_RULES_H
#define ROTA_LIB_TRANSFORMOPS_RULES_H

#include "rota/Support/LLVM.h"

#include "mlir/Dialect/Transform/IR/TransformOps.h"

namespace rota {

using Rules = SmallVector<transform::NamedSequenceOp>;

Rules lookUpRules(Operation *user, ArrayAttr names);

/// What a rule takes.
enum class RuleKind : uint8_t { KernelAndRoot, Module };

LogicalResult verifyRules(Operation *user, ArrayRef<Attribute> names,
                          RuleKind kind, SymbolTableCollection &symbols);

/// The rules that every dispatch now tries ahead of its own.
Rules &getPreferredRules(transform::TransformState &state);

} // namespace rota

#endif // ROTA_LIB_TRANSFORMOPS_RULES_H
