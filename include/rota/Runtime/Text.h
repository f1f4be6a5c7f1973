//===- Text.h - Strings, for code that has no LLVM --------------*- C++ -*-===//

#ifndef ROTA_RUNTIME_TEXT_H
#define ROTA_RUNTIME_TEXT_H

#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace rota {

std::string join(std::span<const std::string> parts,
                 std::string_view separator);

/// Keeps empty parts, so there is always at least one.
std::vector<std::string_view> split(std::string_view text, char separator);

std::string_view trim(std::string_view text);

/// Parses all of `text`, but for spaces around it, as a decimal number.
template <typename T>
std::optional<T> parseNumber(std::string_view text) {
  text = trim(text);
  T number = {};
  const char *begin = text.data(), *end = begin + text.size();
  auto [stop, error] = std::from_chars(begin, end, number);
  if (error != std::errc() || stop != end)
    return std::nullopt;
  return number;
}

} // namespace rota

#endif // ROTA_RUNTIME_TEXT_H
