//===- VariableParser.cpp - Parses declarations of variables --------------===//

#include "PTX/VariableParser.h"

#include "PTX/OperandParser.h"

#include <span>

using namespace rota;
using namespace rota::sim;

/// Keeps products of sizes far from overflow.
static constexpr uint64_t kMaxElements = uint64_t{1} << 36;

std::optional<Space> sim::getDeclaredSpace(std::string_view directive) {
  static constexpr std::pair<std::string_view, Space> kSpaces[] = {
      {".reg", Space::Register},  {".param", Space::Parameter},
      {".local", Space::Local},   {".shared", Space::Shared},
      {".global", Space::Global}, {".const", Space::Constant}};
  for (auto [name, space] : kSpaces)
    if (name == directive)
      return space;
  return std::nullopt;
}

static uint64_t parseAlignment(Lexer &lexer) {
  uint64_t alignment = parseCount(lexer, 1, 1 << 20);
  if (!std::has_single_bit(alignment))
    lexer.fail({"the alignment ", alignment, " is not a power of two"});
  return alignment;
}

Variable sim::parseVariableType(Lexer &lexer) {
  Variable variable;
  if (std::optional<Space> space = getDeclaredSpace(lexer.peek().text))
    variable.space = *space;
  else
    lexer.failExpecting("a state space");
  lexer.next();

  while (lexer.peek().kind == Token::Directive) {
    if (lexer.take(".align")) {
      variable.alignment = parseAlignment(lexer);
    } else if (lexer.take(".ptr")) {
      // These describe what the parameter points to.
      if (getDeclaredSpace(lexer.peek().text))
        lexer.next();
      if (lexer.take(".align"))
        parseAlignment(lexer);
    } else if (lexer.take(".attribute")) {
      lexer.expect("(");
      lexer.expect(".managed");
      lexer.expect(")");
    } else if (lexer.is(".v2") || lexer.is(".v4")) {
      variable.vectorSize = lexer.next().text[2] - '0';
    } else if (const Type *type = findType(lexer.peek().text.substr(1))) {
      variable.type = type;
      lexer.next();
    } else {
      lexer.failExpecting("a type");
    }
  }
  if (!variable.type) {
    lexer.failExpecting("a type");
    variable.type = &kB32;
  }
  variable.alignment = std::max<uint64_t>(
      variable.alignment, variable.type->getBytes() * variable.vectorSize);
  return variable;
}

/// A number, `name`, `generic(name)+4`, or one byte of that: `0xFF00(name)`.
static InitialValue parseInitialValue(Lexer &lexer, uint64_t index) {
  InitialValue initial;
  initial.index = index;
  initial.value = parseScalar(lexer);
  if (initial.value.kind == Operand::Integer && lexer.take("(")) {
    initial.byte = std::countr_zero(initial.value.value) / 8 % 8;
    initial.value = parseScalar(lexer);
  }
  if (initial.value.name == "generic" && lexer.take("(")) {
    initial.value = parseScalar(lexer);
    lexer.expect(")");
    if (lexer.take("+"))
      initial.value.value += parseScalar(lexer).value;
  }
  if (initial.byte)
    lexer.expect(")");
  return initial;
}

/// The values lie end to end. The ISA pads a short row, but ptxas does not.
static void parseInitializer(Lexer &lexer, Variable &variable, size_t depth) {
  if (depth == 0 || !lexer.take("{"))
    return variable.initializer.push_back(
        parseInitialValue(lexer, variable.initializer.size()));
  do
    parseInitializer(lexer, variable, depth - 1);
  while (lexer.take(","));
  lexer.expect("}");
}

Variable sim::parseDeclarator(Lexer &lexer, Variable variable) {
  variable.line = lexer.peek().line;
  variable.name = lexer.expect(Token::Word, "a name");
  if (lexer.take("<")) {
    variable.rangeSize = parseCount(lexer);
    lexer.expect(">");
  }

  size_t depth = variable.vectorSize > 1;
  // A dimension without a size makes the count 0.
  uint64_t sizedCount = 1;
  while (lexer.take("[")) {
    uint64_t size = lexer.is("]") ? 0 : parseCount(lexer, 0, kMaxElements);
    lexer.expect("]");
    if (depth++ > kMaxNesting || size > kMaxElements / sizedCount) {
      lexer.fail({"'", variable.name, "' is too large"});
      return variable;
    }
    sizedCount *= std::max<uint64_t>(size, 1);
    variable.count *= size;
  }
  if (!lexer.take("="))
    return variable;

  if (variable.space != Space::Global && variable.space != Space::Constant)
    lexer.fail({"only a .global or .const variable can have an initializer"});
  parseInitializer(lexer, variable, depth);
  uint64_t used = (variable.initializer.size() + variable.vectorSize - 1) /
                  variable.vectorSize;
  if (used > kMaxElements)
    lexer.fail({"'", variable.name, "' is too large"});
  if (variable.count == 0)
    variable.count = used;
  if (used > variable.count)
    lexer.fail({"'", variable.name, "' has more initial values than elements"});
  return variable;
}
