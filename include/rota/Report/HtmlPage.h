//===- HtmlPage.h - A report in one HTML file -------------------*- C++ -*-===//

#ifndef ROTA_REPORT_HTMLPAGE_H
#define ROTA_REPORT_HTMLPAGE_H

#include "rota/Support/LLVM.h"

#include "llvm/Support/JSON.h"

namespace rota {

/// A page that needs no other file and no network. `Page/Report.css` and the
/// scripts beside it come ahead of the page's own.
struct HtmlPage {
  /// Rota's own code, which is written as it is.
  StringRef body, style, script;

  /// These may hold users' text, which stays text.
  StringRef title;
  /// JSON, which the script gets from `readPageData()`.
  StringRef data;

  std::string render() const;
};

/// Users' text as a JSON string: valid UTF-8, and cut off with an ellipsis
/// after `maxBytes`.
llvm::json::Value toJsonText(StringRef text, size_t maxBytes = SIZE_MAX);

} // namespace rota

#endif // ROTA_REPORT_HTMLPAGE_H
