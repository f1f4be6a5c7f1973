//===- ScriptScope.h - Names in expressions ---------------------*- C++ -*-===//

#ifndef ROTA_TRANSFORMOPS_SCRIPTSCOPE_H
#define ROTA_TRANSFORMOPS_SCRIPTSCOPE_H

#include "rota/Support/Expression.h"

#include "mlir/Dialect/Transform/Interfaces/TransformInterfaces.h"
#include "llvm/ADT/SetVector.h"

#include <set>

namespace rota {

/// What an expression on a transform op sees: the params after its `with`, the
/// knobs and the named values that precede it in its sequence, and `target`.
class ScriptScope : public Expression::Scope {
public:
  ScriptScope(Operation *op, transform::TransformState &state,
              ArrayAttr paramNames = nullptr, ValueRange params = {});

  /// Gives `name` a value that hides any other.
  void bind(StringRef name, Attribute value) { bound[name] = value; }

  /// Diagnoses, at the op, an expression that has no value.
  FailureOr<Expression::Term> evaluate(StringRef text);

  llvm::Expected<Expression::Term> lookup(ArrayRef<std::string> path) override;

  /// The names that were read, with their values: `a = 1, b.c = 'f32'`.
  std::string describeReads() const;

protected:
  /// The param or handle that has this name, or null.
  Value findVariable(StringRef name) const;

  Operation *op;
  transform::TransformState &state;

private:
  llvm::Expected<Attribute> getRoot(StringRef name);

  DenseMap<StringRef, Attribute> bound;
  /// The nearest first.
  SmallVector<std::pair<StringRef, Value>> variables;
  SetVector<std::string, std::vector<std::string>, std::set<std::string>> reads;
};

} // namespace rota

#endif // ROTA_TRANSFORMOPS_SCRIPTSCOPE_H
