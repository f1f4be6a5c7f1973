//===- ExpressionFuzzer.cpp - Parses and evaluates bytes as an expression -===//

#include "Fuzzer.h"

#include "rota/Support/Expression.h"

using namespace rota;

namespace {
/// Gives most names a value, whose kind follows from the name's length.
class AnyNames : public Expression::Scope {
public:
  using Term = Expression::Term;

  llvm::Expected<Term> lookup(ArrayRef<std::string> path) override {
    const Term values[] = {0, Value(), 96, INT64_MIN, "f32", -1, INT64_MAX};
    size_t length = path.back().size();
    if (length > 12)
      return llvm::createStringError("unknown name");
    return values[length % std::size(values)];
  }

  Term emit(Expression::Primitive, ArrayRef<Term> operands) override {
    for (const Term &operand : operands)
      require(!std::holds_alternative<std::string>(operand),
              "a kernel computes only with numbers");
    return Value();
  }
};
} // namespace

int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  llvm::Expected<Expression> expression = Expression::parse({data, size});
  if (!expression) {
    require(toString(expression.takeError()).starts_with("at column "),
            "a syntax error has a column");
    return 0;
  }
  AnyNames names;
  llvm::consumeError(expression->evaluate(names).takeError());
  return 0;
}
