//===- Lexer.h - Splits PTX into tokens -------------------------*- C++ -*-===//

#ifndef ROTA_LIB_SIMULATOR_PTX_LEXER_H
#define ROTA_LIB_SIMULATOR_PTX_LEXER_H

#include "PTX/Syntax.h"

namespace rota::sim {

struct Token {
  enum Kind : uint8_t { End, Word, Directive, Number, String, Punctuation };

  Kind kind = End;
  std::string_view text;
  unsigned line = 1;
};

/// After an error it yields only `End`, so that a parser's loops stop without
/// a check at each step.
class Lexer {
public:
  explicit Lexer(std::string_view text) : rest(text) { next(); }

  const Token &peek() const { return token; }
  bool is(std::string_view text) const { return token.text == text; }
  bool isAtEnd() const { return token.kind == Token::End; }

  Token next();
  bool take(std::string_view text);
  void expect(std::string_view text);
  /// `what` names the token for an error.
  std::string_view expect(Token::Kind kind, std::string_view what);

  void fail(Pieces message);
  void failExpecting(std::string_view what);
  const SyntaxError &getError() const { return error; }

private:
  void skipBlanks();
  size_t measureWord() const;
  size_t measureNumber() const;

  std::string_view rest;
  unsigned line = 1;
  Token token;
  SyntaxError error;
};

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_PTX_LEXER_H
