//===- rota-ir-server.cpp - MLIR for Python's op builders -----------------===//
//
// The Python package loads no LLVM, and keeps its IR as Python objects. What
// only MLIR knows, it asks here: a line with a verb and a JSON string gets a
// line of JSON in reply. The arguments are plugins.
//
//===----------------------------------------------------------------------===//

#include "Requests.h"

#include "rota/Interpreter/Plugins.h"
#include "rota/Report/HtmlPage.h"

#include <iostream>

using namespace rota;
namespace json = llvm::json;

static void record(Diagnostic &diagnostic, json::Array &diagnostics) {
  constexpr std::array kSeverities = {"note", "warning", "error", "remark"};
  json::Object entry{
      {"severity", kSeverities[static_cast<size_t>(diagnostic.getSeverity())]},
      {"message", toJsonText(diagnostic.str())}};
  if (auto place = diagnostic.getLocation()->findInstanceOf<FileLineColLoc>()) {
    entry["file"] = toJsonText(place.getFilename());
    entry["line"] = place.getLine();
    entry["column"] = place.getColumn();
  }
  diagnostics.push_back(std::move(entry));
  for (Diagnostic &note : diagnostic.getNotes())
    record(note, diagnostics);
}

int main(int argc, char **argv) {
  llvm::ExitOnError orExit("rota: error: ");
  for (StringRef plugin : ArrayRef(argv + 1, argv + argc))
    orExit(loadPlugin(plugin));
  Engine engine;
  std::ios::sync_with_stdio(false);
  for (std::string line; std::getline(std::cin, line);) {
    auto [verb, quoted] = StringRef(line).split(' ');
    json::Array diagnostics;
    ScopedDiagnosticHandler handler(
        engine.getContext(),
        [&](Diagnostic &diagnostic) { record(diagnostic, diagnostics); });
    FailureOr<json::Value> result =
        answer(engine, verb, orExit(json::parse<std::string>(quoted)));
    json::Object reply{{"diagnostics", std::move(diagnostics)}};
    if (succeeded(result))
      reply["answer"] = std::move(*result);
    (llvm::outs() << json::Value(std::move(reply)) << '\n').flush();
  }
}
