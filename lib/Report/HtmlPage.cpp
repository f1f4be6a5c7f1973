//===- HtmlPage.cpp - A report in one HTML file ---------------------------===//

#include "rota/Report/HtmlPage.h"

#include "llvm/ADT/StringExtras.h"

using namespace rota;

static constexpr uint8_t kSharedStyle[] = {
#include "Report.css.inc"
};
static constexpr uint8_t kSharedScript[] = {
#include "Report.js.inc"
};

static constexpr llvm::StringLiteral kHead = R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
)";

llvm::json::Value rota::toJsonText(StringRef text, size_t maxBytes) {
  StringRef kept = text.take_front(maxBytes);
  std::string valid =
      llvm::json::isUTF8(kept) ? kept.str() : llvm::json::fixUTF8(kept);
  if (kept.size() < text.size())
    valid += "…";
  return valid;
}

/// Writes JSON so that nothing in it reads as a tag or a comment. A `<` can
/// only be in a string, and most of those in MLIR, as in `tensor<4xf32>`, may
/// stay.
static void writeInScript(raw_ostream &os, StringRef json) {
  for (size_t at = json.find('<'); at != StringRef::npos; at = json.find('<')) {
    os << json.take_front(at);
    json = json.drop_front(at + 1);
    bool opensMarkup = llvm::isAlpha(json.front()) || json.front() == '/' ||
                       json.front() == '!';
    os << (opensMarkup ? "\\u003c" : "<");
  }
  os << json;
}

std::string HtmlPage::render() const {
  std::string page;
  llvm::raw_string_ostream os(page);
  os << kHead << "<title>";
  llvm::printHTMLEscaped(*toJsonText(title).getAsString(), os);
  os << "</title>\n<style>\n"
     << llvm::toStringRef(ArrayRef(kSharedStyle)) << style << "</style>\n"
     << body << R"(<script type="application/json" id="page-data">)";
  writeInScript(os, data);
  os << "</script>\n<script>\n\"use strict\";\n"
     << llvm::toStringRef(ArrayRef(kSharedScript)) << script
     << "</script>\n</html>\n";
  return page;
}
