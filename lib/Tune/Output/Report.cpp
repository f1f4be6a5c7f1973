//===- Report.cpp - A sweep as one HTML page ------------------------------===//

#include "Report.h"

#include "rota/Report/HtmlPage.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using namespace rota;

static constexpr uint8_t kStyle[] = {
#include "Sweep.css.inc"
};
static constexpr uint8_t kScript[] = {
#include "Sweep.js.inc"
};

std::string rota::tuning::renderReport(const SweepFile &sweep, StringRef json) {
  std::string title =
      (llvm::sys::path::filename(sweep.source->getPath()) + " - rota tune")
          .str();
  return HtmlPage{
      .body =
          "<main><noscript>This report needs JavaScript.</noscript></main>\n",
      .style = llvm::toStringRef(ArrayRef(kStyle)),
      .script = llvm::toStringRef(ArrayRef(kScript)),
      .title = title,
      .data = json}
      .render();
}
