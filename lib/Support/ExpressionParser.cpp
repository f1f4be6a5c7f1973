//===- ExpressionParser.cpp - Text to expression tree ---------------------===//

#include "rota/Support/Expression.h"
#include "rota/Support/Suggest.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace rota;

namespace {
struct Function {
  llvm::StringLiteral name;
  size_t arity;
  bool takesMore = false;
};
} // namespace

static constexpr Function kFunctions[] = {
    {"min", 2, true}, {"max", 2, true}, {"one_of", 2, true}, {"clamp", 3},
    {"ceil_div", 2},  {"round_up", 2},  {"round_down", 2},   {"known_or", 2}};

/// From the loosest binding to the tightest. A longer spelling comes before
/// its prefix.
static constexpr llvm::StringLiteral kBinaryOperators[] = {
    "||", "&&", "== !=", "<= >= < >", "+ -", "* / %"};

/// Bounds the parser's recursion and the tree's height, and so all recursion
/// over the tree.
static constexpr unsigned kMaxDepth = 200;
static constexpr llvm::StringLiteral kTooDeep =
    "the expression is nested too deeply";

/// Recursive descent. The first error is kept, and ends the input.
class Expression::Parser {
public:
  explicit Parser(StringRef text) : text(text), rest(text) {}

  llvm::Expected<Expression> parse() {
    Expression expression = parseConditional();
    if (!skipSpace().empty())
      fail("expected an operator");
    if (!error.empty())
      return llvm::createStringError(error);
    return expression;
  }

private:
  Expression parseConditional() {
    Expression condition = parseBinary(0);
    if (!consume("?"))
      return condition;
    llvm::SaveAndRestore nested(depth, depth + 1);
    Expression whenTrue = parseConditional();
    expect(":");
    return call("?", std::move(condition), std::move(whenTrue),
                parseConditional());
  }

  Expression parseBinary(size_t level) {
    if (level == std::size(kBinaryOperators))
      return parseUnary();
    Expression left = parseBinary(level + 1);
    while (std::optional<StringRef> op = consumeAny(kBinaryOperators[level])) {
      left = call(*op, std::move(left), parseBinary(level + 1));
      // A chain grows at its root, above what the parser has already left.
      if (depth + getHeight(left) > kMaxDepth)
        return fail(kTooDeep);
    }
    return left;
  }

  Expression parseUnary() {
    llvm::SaveAndRestore nested(depth, depth + 1);
    if (depth > kMaxDepth)
      return fail(kTooDeep);
    if (consume("-"))
      return call("-", literal(0), parseUnary());
    if (consume("!"))
      return call("==", parseUnary(), literal(0));
    if (consume("(")) {
      Expression inner = parseConditional();
      expect(")");
      return inner;
    }
    if (skipSpace().starts_with("'") || rest.starts_with("\""))
      return parseString();
    if (!rest.empty() && llvm::isDigit(rest.front()))
      return parseInteger();
    return parseNameOrCall();
  }

  Expression parseString() {
    size_t end = rest.find(rest.front(), 1);
    if (end == StringRef::npos)
      return fail("this string never ends");
    Expression string = literal(rest.slice(1, end).str());
    rest = rest.drop_front(end + 1);
    return string;
  }

  Expression parseInteger() {
    int64_t integer = 0;
    if (rest.consumeInteger(10, integer))
      return fail("this number does not fit in 64 bits");
    if (rest.starts_with("."))
      return fail("numbers are integers");
    return literal(integer);
  }

  Expression parseNameOrCall() {
    StringRef start = rest;
    StringRef first = parseIdentifier("expected a number, a string or a name");
    if (first == "true" || first == "false")
      return literal(int64_t{first == "true"});
    if (skipSpace().starts_with("(")) {
      rest = start;
      return parseCall(first);
    }

    Expression name(Kind::Name, 0, {literal(first.str())});
    while (true) {
      if (consume(".")) {
        name.operands.push_back(
            literal(parseIdentifier("expected a name after '.'").str()));
      } else if (consume("[")) {
        name.operands.push_back(parseConditional());
        expect("]");
      } else {
        name.spelling = start.drop_back(rest.size()).rtrim();
        return name;
      }
    }
  }

  Expression parseCall(StringRef name) {
    const Function *function = llvm::find_if(
        kFunctions, [&](const Function &f) { return f.name == name; });
    if (function == std::end(kFunctions)) {
      auto names = llvm::map_to_vector(
          kFunctions, [](const Function &f) { return f.name.str(); });
      return fail("unknown function '" + name + "'" +
                  suggestNearest(name, names));
    }

    StringRef start = rest;
    rest = rest.drop_front(name.size());
    expect("(");
    std::vector<Expression> arguments;
    do
      arguments.push_back(parseConditional());
    while (consume(","));
    expect(")");

    if (arguments.size() < function->arity ||
        (arguments.size() > function->arity && !function->takesMore)) {
      rest = start;
      return fail("'" + name + "' takes " + Twine(function->arity) +
                  (function->takesMore ? " or more" : "") + " arguments");
    }
    return {Kind::Call, name.str(), std::move(arguments)};
  }

  StringRef parseIdentifier(StringRef expectation) {
    StringRef name = skipSpace().take_while(
        [](char c) { return llvm::isAlnum(c) || c == '_'; });
    rest = rest.drop_front(name.size());
    if (name.empty())
      fail(expectation);
    return name;
  }

  static unsigned getHeight(const Expression &node) {
    unsigned height = 0;
    for (const Expression &operand : node.operands)
      height = std::max(height, getHeight(operand) + 1);
    return height;
  }

  static Expression literal(Term value) {
    return {Kind::Literal, std::move(value)};
  }

  template <typename... Operands>
  static Expression call(StringRef op, Operands... operands) {
    Expression result(Kind::Call, op.str());
    (result.operands.push_back(std::move(operands)), ...);
    return result;
  }

  StringRef skipSpace() { return rest = rest.ltrim(); }

  bool consume(StringRef token) {
    skipSpace();
    return rest.consume_front(token);
  }

  std::optional<StringRef> consumeAny(StringRef tokens) {
    for (StringRef token : llvm::split(tokens, " "))
      if (consume(token))
        return token;
    return std::nullopt;
  }

  void expect(StringRef token) {
    if (!consume(token))
      fail("expected '" + token + "'");
  }

  Expression fail(const Twine &message) {
    if (error.empty())
      error = ("at column " + Twine(text.size() - rest.size() + 1) + " of \"" +
               text + "\": " + message)
                  .str();
    rest = "";
    return literal(0);
  }

  StringRef text, rest;
  std::string error;
  unsigned depth = 0;
};

llvm::Expected<Expression> Expression::parse(StringRef text) {
  return Parser(text).parse();
}
