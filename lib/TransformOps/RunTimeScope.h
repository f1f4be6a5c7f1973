//===- RunTimeScope.h - Expressions as payload IR ---------------*- C++ -*-===//

#ifndef ROTA_LIB_TRANSFORMOPS_RUNTIMESCOPE_H
#define ROTA_LIB_TRANSFORMOPS_RUNTIMESCOPE_H

#include "rota/TransformOps/ExpressionOps.h"
#include "rota/TransformOps/ScriptScope.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace rota {

/// Adds `threads`, `size[i]` and earlier run-time values to a script's names,
/// and computes on them just before `anchor`.
class RunTimeScope : public ScriptScope {
public:
  RunTimeScope(EvalAtRunTimeOp op, transform::TransformState &state,
               OpBuilder &builder, Operation *anchor);

  llvm::Expected<Expression::Term> lookup(ArrayRef<std::string> path) override;
  Expression::Term emit(Expression::Primitive primitive,
                        ArrayRef<Expression::Term> operands) override;

  /// A new op, for a handle to hold, whose only result is `term`.
  Operation *createDefinition(const Expression::Term &term);

private:
  Expression::Term multiplySizes(function_ref<bool(unsigned)> counts);
  Value materialize(const Expression::Term &term);

  OpBuilder &builder;
  Operation *anchor;
};

} // namespace rota

#endif // ROTA_LIB_TRANSFORMOPS_RUNTIMESCOPE_H
