//===- ApplyCommand.cpp - rota apply --------------------------------------===//

#include "Commands.h"
#include "Session.h"

#include "rota/Interpreter/Explanation.h"
#include "rota/Support/Activity.h"
#include "rota/Support/OutputFiles.h"
#include "rota/Support/Suggest.h"

using namespace rota;

/// The whole module is scheduled, but a misspelt name is still an error.
static LogicalResult requireFunction(ModuleOp payload, StringRef name) {
  std::vector<std::string> names;
  for (auto function : payload.getOps<FunctionOpInterface>())
    names.push_back(function.getName().str());
  if (llvm::is_contained(names, name))
    return success();
  return payload.emitError() << "the payload has no function '" << name << "'"
                             << suggestNearest(name, names);
}

static LogicalResult applyAndExplain(Session &session) {
  Explanation explanation(llvm::errs());
  session.getSchedule().setKnobSupplier(&explanation);
  LogicalResult result = session.applySchedule(&explanation);
  session.getSchedule().setKnobSupplier(nullptr);
  if (succeeded(result))
    explanation.finish();
  return result;
}

LogicalResult rota::runApply(const Options &options) {
  Session session(options);
  if (failed(session.load()) ||
      (options.function &&
       failed(requireFunction(session.getModule(), *options.function))) ||
      failed(options.explains ? applyAndExplain(session)
                              : session.applySchedule()))
    return failure();

  ScopedActivity activity("", 0, 0, "printing the scheduled payload");
  std::string text;
  llvm::raw_string_ostream os(text);
  session.getModule().print(os);
  if (!text.ends_with('\n'))
    os << '\n';
  std::string path = options.outputs.empty() ? "-" : options.outputs.front();
  return reportError(writeOutputFiles(OutputFile{path, {text}}));
}
