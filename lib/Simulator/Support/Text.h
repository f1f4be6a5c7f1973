//===- Text.h - Builds messages ---------------------------------*- C++ -*-===//
//
// Messages are many and cold. Their pieces go through one function, out of
// line, so that they add little to the time that a file takes to compile.
//
//===----------------------------------------------------------------------===//

#ifndef ROTA_LIB_SIMULATOR_SUPPORT_TEXT_H
#define ROTA_LIB_SIMULATOR_SUPPORT_TEXT_H

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace rota::sim {

/// A number to print in hexadecimal.
struct Hex {
  uint64_t value;
};

/// A string or a number. It refers to a string, and must not outlive it.
class Piece {
public:
  Piece(std::string_view text) : text(text) {}
  Piece(const char *text) : text(text) {}
  Piece(const std::string &text) : text(text) {}
  Piece(Hex hex) : form(Form::Hexadecimal), number(hex.value) {}
  template <std::integral T>
  Piece(T number)
      : form(std::signed_integral<T> ? Form::Signed : Form::Unsigned),
        number(number) {}

  void appendTo(std::string &message) const;

private:
  enum class Form : uint8_t { String, Signed, Unsigned, Hexadecimal };
  Form form = Form::String;
  std::string_view text;
  uint64_t number = 0;
};

using Pieces = std::initializer_list<Piece>;

std::string join(Pieces pieces);

} // namespace rota::sim

#endif // ROTA_LIB_SIMULATOR_SUPPORT_TEXT_H
