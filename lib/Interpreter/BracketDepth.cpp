//===- BracketDepth.cpp - How deeply a text nests -------------------------===//

#include "BracketDepth.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

using namespace rota;

/// The quote that ends the string that begins at `quote`. A string may hold a
/// gigabyte of constants, so this leaps from one quote to the next.
static size_t findEndOfString(StringRef text, size_t quote) {
  while (true) {
    quote = text.find('"', quote + 1);
    if (quote == StringRef::npos)
      return quote;
    size_t backslashes = quote - text.take_front(quote).rtrim('\\').size();
    if (backslashes % 2 == 0)
      return quote;
  }
}

std::optional<SMLoc> rota::findTooDeepBracket(StringRef text,
                                              uint64_t maxDepth) {
  SmallVector<char> open;
  for (size_t i = 0; i < text.size(); ++i) {
    switch (text[i]) {
    case '"':
      i = std::min(findEndOfString(text, i), text.size());
      break;
    case '/':
      if (text.substr(i).starts_with("//"))
        i = std::min(text.find('\n', i), text.size());
      break;
    case '<':
      if (text.substr(i).starts_with("<="))
        break;
      [[fallthrough]];
    case '(':
    case '[':
    case '{':
      if (open.size() == maxDepth)
        return SMLoc::getFromPointer(text.data() + i);
      open.push_back(text[i]);
      break;
    case '>':
      // It may also be part of an arrow or a comparison.
      if (!open.empty() && open.back() == '<' && text[i - 1] != '-')
        open.pop_back();
      break;
    case ')':
    case ']':
    case '}':
      if (!open.empty())
        open.pop_back();
      break;
    default:
      break;
    }
  }
  return std::nullopt;
}
