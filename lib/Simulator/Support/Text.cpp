//===- Text.cpp - Builds messages -----------------------------------------===//

#include "Support/Text.h"

#include <charconv>

using namespace rota;
using namespace rota::sim;

void Piece::appendTo(std::string &message) const {
  char digits[16];
  switch (form) {
  case Form::String:
    message += text;
    break;
  case Form::Signed:
    message += std::to_string(static_cast<int64_t>(number));
    break;
  case Form::Unsigned:
    message += std::to_string(number);
    break;
  case Form::Hexadecimal:
    message += "0x";
    message.append(digits,
                   std::to_chars(digits, std::end(digits), number, 16).ptr);
  }
}

std::string sim::join(Pieces pieces) {
  std::string message;
  for (const Piece &piece : pieces)
    piece.appendTo(message);
  return message;
}
