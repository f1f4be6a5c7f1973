//===- Lexer.cpp - Splits PTX into tokens ---------------------------------===//

#include "PTX/Lexer.h"

#include <algorithm>

using namespace rota;
using namespace rota::sim;

static bool isDigit(char c) { return c >= '0' && c <= '9'; }

static bool isWordCharacter(char c) {
  return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
         c == '_' || c == '$';
}

void Lexer::skipBlanks() {
  while (!rest.empty()) {
    size_t size = 1;
    if (rest.starts_with("//")) {
      size = std::min(rest.find('\n'), rest.size());
    } else if (rest.starts_with("/*")) {
      size = rest.find("*/", 2);
      if (size == rest.npos) {
        token.line = line;
        return fail({"this comment does not end"});
      }
      size += 2;
    } else if (rest[0] != ' ' && (rest[0] < '\t' || rest[0] > '\r')) {
      return;
    }
    line += std::count(rest.begin(), rest.begin() + size, '\n');
    rest.remove_prefix(size);
  }
}

/// An opcode is one word with its modifiers, but `.reg.b32` is two directives.
size_t Lexer::measureWord() const {
  size_t size = 1;
  while (size < rest.size()) {
    if (isWordCharacter(rest[size]) || (rest[size] == '.' && rest[0] != '.'))
      ++size;
    else if (rest.substr(size).starts_with("::"))
      size += 2;
    else
      break;
  }
  return size;
}

size_t Lexer::measureNumber() const {
  bool isDecimal = true;
  size_t size = 1;
  for (; size < rest.size(); ++size) {
    char c = rest[size];
    bool isExponentSign =
        isDecimal && (c == '+' || c == '-') && (rest[size - 1] | 0x20) == 'e';
    if (!isWordCharacter(c) && c != '.' && !isExponentSign)
      break;
    isDecimal &= isDigit(c) || c == '.' || (c | 0x20) == 'e';
  }
  return size;
}

Token Lexer::next() {
  Token previous = token;
  skipBlanks();
  if (rest.empty()) {
    token = {Token::End, rest, token.line};
    return previous;
  }

  char first = rest[0];
  Token::Kind kind = Token::Punctuation;
  size_t size = rest.starts_with("<<") || rest.starts_with(">>") ? 2 : 1;
  if (isDigit(first)) {
    kind = Token::Number;
    size = measureNumber();
  } else if (isWordCharacter(first) || first == '%' || first == '.') {
    kind = first == '.' ? Token::Directive : Token::Word;
    size = measureWord();
  } else if (first == '"') {
    kind = Token::String;
    while (size < rest.size() && rest[size] != '"' && rest[size] != '\n')
      size += rest[size] == '\\' ? 2 : 1;
    ++size;
  }
  token = {kind, rest.substr(0, size), line};
  rest.remove_prefix(token.text.size());

  if (kind == Token::String &&
      (token.text.size() < 2 || !token.text.ends_with('"')))
    fail({"this string does not end"});
  else if (first < ' ' || first > '~')
    fail({"unexpected byte ", Hex{static_cast<uint8_t>(first)}});
  return previous;
}

bool Lexer::take(std::string_view text) {
  if (!is(text))
    return false;
  next();
  return true;
}

void Lexer::expect(std::string_view text) {
  if (!take(text))
    failExpecting(join({"'", text, "'"}));
}

std::string_view Lexer::expect(Token::Kind kind, std::string_view what) {
  if (token.kind != kind)
    failExpecting(what);
  return next().text;
}

void Lexer::fail(Pieces message) {
  if (!error)
    error = {token.line, join(message)};
  rest = {};
  token = {Token::End, rest, token.line};
}

void Lexer::failExpecting(std::string_view what) {
  if (isAtEnd())
    return fail({"expected ", what, ", but the PTX ends"});
  fail({"expected ", what, ", not '", token.text, "'"});
}
