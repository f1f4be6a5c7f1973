//===- NpyHeader.cpp - The Python literal that opens a .npy file ----------===//

#include "NpyHeader.h"

#include <algorithm>
#include <charconv>
#include <set>

using namespace rota;

namespace {
class HeaderParser {
public:
  explicit HeaderParser(std::string_view text) : text(text), rest(text) {}

  Result<NpyHeader> parse();

private:
  Status parseValue(const std::string &key, NpyHeader &header);
  Status parseShape(Extents &shape);
  std::optional<std::string> parseString();

  void skipSpace() {
    rest.remove_prefix(
        std::min(rest.find_first_not_of(" \t\r\n"), rest.size()));
  }

  bool consume(std::string_view token) {
    skipSpace();
    if (!rest.starts_with(token))
      return false;
    rest.remove_prefix(token.size());
    return true;
  }

  Problem expected(std::string_view what) const {
    return makeProblem("the header is malformed: expected ", what,
                       " at its character ", text.size() - rest.size() + 1);
  }

  std::string_view text, rest;
};
} // namespace

std::optional<std::string> HeaderParser::parseString() {
  for (std::string_view quote : {"'", "\""}) {
    if (!consume(quote))
      continue;
    size_t end = rest.find(quote);
    if (end == std::string_view::npos)
      break;
    std::string value(rest.substr(0, end));
    rest.remove_prefix(end + 1);
    // It may be shown in a message.
    std::replace_if(
        value.begin(), value.end(), [](char c) { return c < ' ' || c > '~'; },
        '?');
    return value;
  }
  return std::nullopt;
}

Status HeaderParser::parseShape(Extents &shape) {
  if (!consume("("))
    return expected("'('");
  while (!consume(")")) {
    int64_t extent = 0;
    auto [end, error] =
        std::from_chars(rest.data(), rest.data() + rest.size(), extent);
    if (error != std::errc() || extent < 0)
      return expected("a size from 0 to 2^63");
    rest.remove_prefix(end - rest.data());
    shape.push_back(extent);
    // Python 2 marked its long integers.
    consume("L");
    if (!consume(",") && !rest.starts_with(')'))
      return expected("',' or ')'");
  }
  return {};
}

Status HeaderParser::parseValue(const std::string &key, NpyHeader &header) {
  if (key == "shape")
    return parseShape(header.shape);
  if (key == "fortran_order") {
    header.isFortranOrder = consume("True");
    if (!header.isFortranOrder && !consume("False"))
      return expected("True or False");
    return {};
  }
  if (key != "descr")
    return makeProblem("the header has an unknown key '", key, "'");
  if (consume("["))
    return makeProblem("it holds a structured array; save one of its fields");
  std::optional<std::string> descr = parseString();
  if (!descr)
    return expected("a type string");
  header.descr = *descr;
  return {};
}

Result<NpyHeader> HeaderParser::parse() {
  NpyHeader header;
  std::set<std::string> keys;
  if (!consume("{"))
    return expected("'{'");
  while (!consume("}")) {
    std::optional<std::string> key = parseString();
    if (!key || !consume(":"))
      return expected("a key and ':'");
    if (!keys.insert(*key).second)
      return makeProblem("the header has '", *key, "' twice");
    if (Status status = parseValue(*key, header); !status)
      return status.getProblem();
    if (!consume(",") && !rest.starts_with('}'))
      return expected("',' or '}'");
  }
  skipSpace();
  if (!rest.empty())
    return expected("only padding");
  for (const char *key : {"descr", "fortran_order", "shape"})
    if (!keys.contains(key))
      return makeProblem("the header lacks '", key, "'");
  return header;
}

Result<NpyHeader> rota::parseNpyHeader(std::string_view text) {
  return HeaderParser(text).parse();
}
