//===- Expression.h - Scripts' expression language --------------*- C++ -*-===//
//
// Integers and 'strings', with C's operators and a few functions.
// docs/schedules.md has the grammar.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_SUPPORT_EXPRESSION_H
#define ROTA_SUPPORT_EXPRESSION_H

#include "rota/Support/LLVM.h"

#include "mlir/IR/Value.h"
#include "llvm/Support/Error.h"

#include <string>
#include <variant>
#include <vector>

namespace rota {

class Expression {
public:
  /// An integer, a string, or an `index` that only the running kernel knows.
  using Term = std::variant<int64_t, std::string, Value>;

  /// What every operator and function comes down to. Division rounds down,
  /// and comparisons give 0 or 1.
  enum class Primitive : uint8_t {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    Equal,
    Less,
    Select
  };

  /// Gives names their values.
  class Scope {
  public:
    virtual ~Scope() = default;

    /// The value of `a.b[2]`, whose path is {"a", "b", "2"}.
    virtual llvm::Expected<Term> lookup(ArrayRef<std::string> path) = 0;

    /// Computes on integers of which some are run-time values. Only a scope
    /// whose `lookup` returns such values is asked to.
    virtual Term emit(Primitive primitive, ArrayRef<Term> operands);
  };

  /// An error gives the column in `text`.
  static llvm::Expected<Expression> parse(StringRef text);

  llvm::Expected<Term> evaluate(Scope &scope) const;

  /// Each name as it is written, such as `target.cores`.
  std::vector<std::string> getNames() const;

private:
  class Parser;
  class Evaluator;

  enum class Kind : uint8_t { Literal, Name, Call };

  Expression(Kind kind, Term value, std::vector<Expression> operands = {})
      : kind(kind), value(std::move(value)), operands(std::move(operands)) {}

  Kind kind;
  /// A literal's value, or the spelling of an operator or a function.
  Term value;
  /// A name's path, or a call's arguments.
  std::vector<Expression> operands;
  /// The text of a name, for error messages.
  std::string spelling;
};

} // namespace rota

#endif // ROTA_SUPPORT_EXPRESSION_H
