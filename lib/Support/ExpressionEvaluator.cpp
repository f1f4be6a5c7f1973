//===- ExpressionEvaluator.cpp - Expression tree to value -----------------===//

#include "rota/Support/Expression.h"

#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/MathExtras.h"

using namespace rota;

Expression::Term Expression::Scope::emit(Primitive, ArrayRef<Term>) {
  llvm_unreachable("a scope that returns run-time values must override emit");
}

/// The first error is kept, and a 1 stands in for the value that is missing.
class Expression::Evaluator {
public:
  explicit Evaluator(Scope &scope) : scope(scope) {}

  llvm::Expected<Term> run(const Expression &expression) {
    Term result = evaluate(expression);
    if (!error.empty())
      return llvm::createStringError(error);
    return result;
  }

private:
  using enum Primitive;

  Term evaluate(const Expression &node) {
    if (node.kind == Kind::Literal)
      return node.value;
    if (node.kind == Kind::Name)
      return lookup(node.operands);

    StringRef op = std::get<std::string>(node.value);
    ArrayRef<Expression> operands = node.operands;
    if (op == "?" || op == "&&" || op == "||")
      return evaluateLazily(op, operands);
    if (op == "==" || op == "one_of")
      return isOneOf(operands);
    if (op == "known_or") {
      Term size = evaluate(operands[0]);
      return size == Term("?") ? evaluate(operands[1]) : size;
    }
    if (op == "!=")
      return negate(isOneOf(operands));

    Term result = evaluateNumber(operands[0]);
    if (op == "clamp")
      return apply(Max, apply(Min, result, evaluateNumber(operands[2])),
                   evaluateNumber(operands[1]));
    for (const Expression &operand : operands.drop_front())
      result = applyBinary(op, result, evaluateNumber(operand));
    return result;
  }

  Term lookup(ArrayRef<Expression> parts) {
    SmallVector<std::string> path;
    for (const Expression &part : parts) {
      Term key = evaluate(part);
      if (std::holds_alternative<Value>(key))
        return fail("an index must be known when the schedule runs");
      const auto *index = std::get_if<int64_t>(&key);
      path.push_back(index ? std::to_string(*index)
                           : std::get<std::string>(key));
    }
    llvm::Expected<Term> found = scope.lookup(path);
    return found ? std::move(*found) : fail(toString(found.takeError()));
  }

  Term evaluateNumber(const Expression &node) {
    Term term = evaluate(node);
    const auto *string = std::get_if<std::string>(&term);
    if (!string)
      return term;
    if (node.spelling.empty())
      return fail("expected a number, but found '" + *string + "'");
    return fail("expected a number, but " + node.spelling + " is '" + *string +
                "'");
  }

  /// A side that is not taken may hold an error, like a division by zero.
  Term evaluateLazily(StringRef op, ArrayRef<Expression> operands) {
    Term condition = evaluateNumber(operands[0]);
    auto evaluateSide = [&](bool taken) -> Term {
      if (op == "?")
        return evaluate(operands[taken ? 1 : 2]);
      if (taken == (op == "||"))
        return int64_t{taken};
      return negate(negate(evaluateNumber(operands[1])));
    };
    if (const auto *known = std::get_if<int64_t>(&condition))
      return evaluateSide(*known != 0);

    Term whenTrue = evaluateSide(true), whenFalse = evaluateSide(false);
    if (std::holds_alternative<std::string>(whenTrue) ||
        std::holds_alternative<std::string>(whenFalse))
      return fail("a run-time condition can only choose between numbers");
    return scope.emit(Select, {condition, whenTrue, whenFalse});
  }

  Term isOneOf(ArrayRef<Expression> operands) {
    Term value = evaluate(operands[0]), found = 0;
    for (const Expression &operand : operands.drop_front()) {
      Term option = evaluate(operand);
      bool comparesText = std::holds_alternative<std::string>(value) ||
                          std::holds_alternative<std::string>(option);
      found = apply(Max, found,
                    comparesText ? int64_t{value == option}
                                 : apply(Equal, value, option));
    }
    return found;
  }

  Term applyBinary(StringRef op, const Term &a, const Term &b) {
    if (op == "+")
      return apply(Add, a, b);
    if (op == "-")
      return apply(Subtract, a, b);
    if (op == "*")
      return apply(Multiply, a, b);
    if (op == "/")
      return apply(Divide, a, b);
    if (op == "min")
      return apply(Min, a, b);
    if (op == "max")
      return apply(Max, a, b);
    if (op == "<")
      return apply(Less, a, b);
    if (op == ">")
      return apply(Less, b, a);
    if (op == "<=")
      return negate(apply(Less, b, a));
    if (op == ">=")
      return negate(apply(Less, a, b));
    if (op == "round_down")
      return apply(Multiply, apply(Divide, a, b), b);
    if (op == "%")
      return apply(Subtract, a, applyBinary("round_down", a, b));
    if (op == "ceil_div")
      return apply(Subtract, 0, apply(Divide, apply(Subtract, 0, a), b));
    assert(op == "round_up" && "the parser let an unknown function through");
    return apply(Multiply, applyBinary("ceil_div", a, b), b);
  }

  Term negate(const Term &condition) { return apply(Equal, condition, 0); }

  Term apply(Primitive primitive, const Term &left, const Term &right) {
    const auto *a = std::get_if<int64_t>(&left);
    const auto *b = std::get_if<int64_t>(&right);
    if (primitive == Divide && b && *b == 0)
      return fail("division by zero");
    if (!a || !b)
      return scope.emit(primitive, {left, right});
    std::optional<int64_t> result = fold(primitive, *a, *b);
    return result ? *result : fail("the result does not fit in 64 bits");
  }

  static std::optional<int64_t> fold(Primitive primitive, int64_t a,
                                     int64_t b) {
    switch (primitive) {
    case Add:
      return llvm::checkedAdd(a, b);
    case Subtract:
      return llvm::checkedSub(a, b);
    case Multiply:
      return llvm::checkedMul(a, b);
    case Divide:
      if (llvm::divideSignedWouldOverflow(a, b))
        return std::nullopt;
      return llvm::divideFloorSigned(a, b);
    case Min:
      return std::min(a, b);
    case Max:
      return std::max(a, b);
    case Equal:
      return a == b;
    case Less:
      return a < b;
    case Select:
      break;
    }
    llvm_unreachable("a known condition never reaches a select");
  }

  Term fail(const Twine &message) {
    if (error.empty())
      error = message.str();
    return 1;
  }

  Scope &scope;
  std::string error;
};

llvm::Expected<Expression::Term> Expression::evaluate(Scope &scope) const {
  return Evaluator(scope).run(*this);
}

std::vector<std::string> Expression::getNames() const {
  std::vector<std::string> names;
  if (kind == Kind::Name)
    names.push_back(spelling);
  for (const Expression &operand : operands)
    llvm::append_range(names, operand.getNames());
  return names;
}
