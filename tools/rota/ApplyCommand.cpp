//===- ApplyCommand.cpp - rota apply --------------------------------------===//

#include "Commands.h"
#include "Session.h"

#include "rota/Support/Activity.h"
#include "rota/Support/OutputFiles.h"

using namespace rota;

LogicalResult rota::runApply(const Options &options) {
  Session session(options);
  if (failed(session.load()))
    return failure();
  if (options.function && !session.getModule().lookupSymbol(*options.function))
    return reportError("the payload has no function @" + *options.function);
  if (failed(session.applySchedule()))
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
