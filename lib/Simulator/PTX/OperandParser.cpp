//===- OperandParser.cpp - Parses operands and constants ------------------===//

#include "PTX/OperandParser.h"

#include <charconv>

using namespace rota;
using namespace rota::sim;

uint64_t Operand::getBits(const Type &type) const {
  if (kind == Integer)
    return type.kind == Type::Predicate ? value != 0 : value;
  const FloatFormat &written = kind == Single ? kF32 : kF64;
  const FloatFormat *wanted = type.format;
  if (!wanted)
    wanted = type.bits == 32 ? &kF32 : &written;
  return wanted == &written ? value
                            : encodeFloat(*wanted, decodeFloat(written, value));
}

static Operand parseNumber(Lexer &lexer) {
  Operand number;
  std::string_view text = lexer.peek().text;
  char prefix = text.size() > 2 && text[0] == '0' ? text[1] | 0x20 : 0;
  int base = text.starts_with('0') ? 8 : 10;
  if (prefix == 'x' || prefix == 'b' || prefix == 'f' || prefix == 'd') {
    base = prefix == 'b' ? 2 : 16;
    text.remove_prefix(2);
    if (prefix == 'f' || prefix == 'd')
      number.kind = prefix == 'f' ? Operand::Single : Operand::Double;
  }
  if (text.ends_with('U'))
    text.remove_suffix(1);

  const char *begin = text.data(), *end = begin + text.size();
  std::from_chars_result result{};
  if (base != 16 && text.find_first_of(".eE") != text.npos) {
    double value = 0;
    result = std::from_chars(begin, end, value);
    number.kind = Operand::Double;
    number.value = std::bit_cast<uint64_t>(value);
  } else {
    result = std::from_chars(begin, end, number.value, base);
  }
  if (result.ec != std::errc() || result.ptr != end)
    lexer.fail({"malformed number '", lexer.peek().text, "'"});
  lexer.next();
  return number;
}

static Operand parseExpression(Lexer &lexer, int minPrecedence, unsigned depth);

static Operand parseUnary(Lexer &lexer, unsigned depth) {
  Operand operand;
  if (depth > kMaxNesting) {
    lexer.fail({"this expression nests too deeply"});
  } else if (lexer.peek().kind == Token::Number) {
    operand = parseNumber(lexer);
  } else if (lexer.take("WARP_SZ")) {
    operand.value = 32;
  } else if (lexer.peek().kind == Token::Word) {
    operand.kind = Operand::Name;
    operand.name = lexer.next().text;
  } else if (lexer.take("(")) {
    operand = parseExpression(lexer, 1, depth + 1);
    lexer.expect(")");
  } else if (lexer.take("!")) {
    operand = parseUnary(lexer, depth + 1);
    if (operand.kind == Operand::Name)
      operand.isNegated = !operand.isNegated;
    else
      operand.value = operand.value == 0;
  } else if (lexer.is("-") || lexer.is("~")) {
    bool isMinus = lexer.next().text == "-";
    operand = parseUnary(lexer, depth + 1);
    if (operand.kind == Operand::Integer)
      operand.value = ~operand.value + isMinus;
    else if (operand.kind != Operand::Name && isMinus)
      operand.value ^= uint64_t{1}
                       << (operand.kind == Operand::Single ? 31 : 63);
    else
      lexer.fail({"only a number can take a sign"});
  } else {
    lexer.failExpecting("an operand");
  }
  return operand;
}

/// Zero for what is not a binary operator.
static int getPrecedence(std::string_view text) {
  static constexpr std::pair<std::string_view, int> kOperators[] = {
      {"|", 1}, {"^", 2}, {"&", 3}, {"<<", 4}, {">>", 4},
      {"+", 5}, {"-", 5}, {"*", 6}, {"/", 6}};
  for (auto [name, precedence] : kOperators)
    if (name == text)
      return precedence;
  return 0;
}

static uint64_t evaluate(Lexer &lexer, char op, uint64_t a, uint64_t b) {
  switch (op) {
  case '|':
    return a | b;
  case '^':
    return a ^ b;
  case '&':
    return a & b;
  case '<':
    return a << (b & 63);
  case '>':
    return static_cast<int64_t>(a) >> (b & 63);
  case '+':
    return a + b;
  case '-':
    return a - b;
  case '*':
    return a * b;
  default:
    if (b == 0)
      lexer.fail({"division by zero"});
    if (b == 0 || b == UINT64_MAX)
      return -a;
    return static_cast<int64_t>(a) / static_cast<int64_t>(b);
  }
}

static Operand parseExpression(Lexer &lexer, int minPrecedence,
                               unsigned depth) {
  Operand left = parseUnary(lexer, depth);
  while (true) {
    int precedence = getPrecedence(lexer.peek().text);
    bool takesOffset =
        left.kind == Operand::Name && (lexer.is("+") || lexer.is("-"));
    if (precedence < minPrecedence ||
        (left.kind != Operand::Integer && !takesOffset))
      return left;
    char op = lexer.next().text[0];
    Operand right = parseExpression(lexer, precedence + 1, depth + 1);
    if (right.kind != Operand::Integer)
      lexer.fail({"expected an integer after the operator"});
    left.value = evaluate(lexer, op, left.value, right.value);
  }
}

Operand sim::parseScalar(Lexer &lexer) { return parseExpression(lexer, 1, 0); }

uint64_t sim::parseCount(Lexer &lexer, uint64_t least, uint64_t most) {
  if (lexer.peek().kind != Token::Number) {
    lexer.failExpecting("an integer");
    return least;
  }
  Operand number = parseNumber(lexer);
  if (number.kind == Operand::Integer && number.value >= least &&
      number.value <= most)
    return number.value;
  lexer.fail({"expected an integer from ", least, " to ", most});
  return least;
}

static Operand parseGroup(Lexer &lexer, Operand::Kind kind,
                          std::string_view closer, unsigned depth) {
  Operand group;
  group.kind = kind;
  if (depth > kMaxNesting)
    lexer.fail({"this operand nests too deeply"});
  if (kind == Operand::List && lexer.take(closer))
    return group;
  do
    group.elements.push_back(parseOperand(lexer, depth + 1));
  while (lexer.take(","));
  lexer.expect(closer);
  return group;
}

Operand sim::parseOperand(Lexer &lexer, unsigned depth) {
  if (lexer.take("{"))
    return parseGroup(lexer, Operand::Vector, "}", depth);
  if (lexer.take("["))
    return parseGroup(lexer, Operand::Brackets, "]", depth);
  if (lexer.take("("))
    return parseGroup(lexer, Operand::List, ")", depth);

  Operand operand = parseScalar(lexer);
  if (!lexer.take("|"))
    return operand;
  Operand pair;
  pair.kind = Operand::Pair;
  pair.elements = {operand, parseScalar(lexer)};
  return pair;
}
