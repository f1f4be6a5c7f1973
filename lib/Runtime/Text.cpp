//===- Text.cpp - Strings, for code that has no LLVM ----------------------===//

#include "rota/Runtime/Text.h"

using namespace rota;

std::string rota::join(std::span<const std::string> parts,
                       std::string_view separator) {
  std::string text;
  for (size_t i = 0; i < parts.size(); ++i)
    text.append(i ? separator : "").append(parts[i]);
  return text;
}

std::vector<std::string_view> rota::split(std::string_view text,
                                          char separator) {
  std::vector<std::string_view> parts;
  for (size_t end = 0; end != std::string_view::npos;) {
    end = text.find(separator);
    parts.push_back(text.substr(0, end));
    text.remove_prefix(std::min(parts.back().size() + 1, text.size()));
  }
  return parts;
}

std::string_view rota::trim(std::string_view text) {
  constexpr std::string_view kSpaces = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}
